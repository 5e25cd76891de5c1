"""Signed records: their shape, hashes, keys, proofs and verification."""
