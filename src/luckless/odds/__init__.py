"""Exact odds under dice and Low Luck."""
