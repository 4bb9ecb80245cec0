"""The pages of a game's own economy."""
