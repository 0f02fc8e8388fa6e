"""The kinds of scenario. Each module says how a kind is built and resolved, and its data, page and row."""
