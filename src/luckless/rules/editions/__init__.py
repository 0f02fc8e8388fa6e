"""The editions. Each built-in one is a data file in this folder."""
