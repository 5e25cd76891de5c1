"""Random-effects meta-analysis."""
