"""From a catalog to a snapshot: grading, holding, signing and logging."""
