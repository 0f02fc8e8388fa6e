"""The one path of every scenario: it is found, checked, built and resolved, and its result is compared."""
