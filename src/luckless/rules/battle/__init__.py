"""How a battle or a raid is fought. sequence.py is the place to start."""
