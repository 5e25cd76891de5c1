"""Keeping grades true: what is due for review, recording a review, and the blind audit."""
