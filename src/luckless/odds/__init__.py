"""The odds that players ask for: of an operation and what follows it, of a raid, and of a logged battle."""
