"""Standing orders that take a search to follow: best play, and the rules for breaking off."""
