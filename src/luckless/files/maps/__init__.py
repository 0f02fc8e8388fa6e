"""Reading a TripleA game file as an edition. `reader.py` puts the parts together."""
