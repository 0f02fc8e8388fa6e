"""The two sides of a battle, and how they line up."""
