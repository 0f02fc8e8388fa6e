"""The Point Luck card of Pacific 1942: a second, small game on the same protocol."""
