"""The planner: searches that ask the engine about one force after another."""
