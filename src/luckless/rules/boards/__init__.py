"""The boards: a data file for each edition and start, read only when a place is asked for."""
