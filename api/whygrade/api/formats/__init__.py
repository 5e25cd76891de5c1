"""A claim, or the change log, in the formats that other programs read."""
