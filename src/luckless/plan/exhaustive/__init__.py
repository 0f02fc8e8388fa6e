"""Searches that try every force, as numpy arrays, for when the bounds prune too little."""
