"""Part 4: what reviews and authorities say."""
