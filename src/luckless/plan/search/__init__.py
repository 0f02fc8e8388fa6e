"""Searching boxes of forces, and the proofs by which whole boxes are passed over."""
