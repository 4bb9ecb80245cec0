"""The Discord commands of a game's own economy."""
