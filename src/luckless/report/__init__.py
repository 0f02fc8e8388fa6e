"""Views of results: tables, plain text, JSON, CSV and Markdown."""
