"""The rules of the games. Nothing here prints, prompts, rolls or reads a user's file."""
