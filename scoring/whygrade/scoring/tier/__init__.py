"""Part 3: the effect tier."""
