"""TripleA's turn summaries: from the lines of a log to the scenarios that were fought."""
