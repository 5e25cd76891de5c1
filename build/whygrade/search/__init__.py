"""Finds the claims that a question is about, and never their neighbours.

`index` writes a snapshot's FTS5 tables and `finder` reads them. Both spell words through `terms`.
"""
