"""Point Luck at the table: one attack, and the loop of attacks with its score."""
