"""Reads what RevMan, reference managers and PubMed export, and brings it into a claim."""
