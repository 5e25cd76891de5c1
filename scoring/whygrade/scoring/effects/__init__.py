"""Part 1: each study's effect, and the smallest benefit that matters."""
