"""Discord commands about people and houses."""
