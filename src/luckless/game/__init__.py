"""What happens in a game, apart from its battles. Nothing here prints, prompts or opens a file."""
