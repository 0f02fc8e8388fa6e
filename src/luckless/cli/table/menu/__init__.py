"""The menu that bare `luckless` opens."""
