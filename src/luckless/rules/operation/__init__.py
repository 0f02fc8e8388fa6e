"""Fights in one or more stages: a battle, an invasion, a raid."""
