"""Drawing pages and rows."""
