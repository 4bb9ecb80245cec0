"""Discord commands about a house's past."""
