"""Plans. Each says what "best" means and ends with the command that reproduces it."""
