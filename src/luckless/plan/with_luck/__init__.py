"""The plans under dice and Low Luck."""
