"""Commands and prompts. No rule lives here."""
