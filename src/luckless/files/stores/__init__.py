"""What the program writes for later: ledgers, saved fights, the score and the settings."""
