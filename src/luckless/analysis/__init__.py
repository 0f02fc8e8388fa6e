"""Drivers of the engine: whole fights, the planner and exact odds."""
