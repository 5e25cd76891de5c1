"""Part 2: the Evidence Score."""
