"""All that prompts."""
