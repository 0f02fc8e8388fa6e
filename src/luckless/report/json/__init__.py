"""Results as plain data: what --json prints."""
