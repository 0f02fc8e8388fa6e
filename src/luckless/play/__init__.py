"""Playing a game to its end, or a step at a time."""
