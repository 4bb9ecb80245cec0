"""The lists and notices of a game's own economy."""
