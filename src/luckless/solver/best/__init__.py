"""Best play under dice and Low Luck: a battle solved as a game in which the sides pick their casualties."""
