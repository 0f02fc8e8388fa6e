"""The exact odds of one battle under dice or Low Luck, forward and backward."""
