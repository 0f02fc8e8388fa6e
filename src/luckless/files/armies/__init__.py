"""Armies as players type them."""
