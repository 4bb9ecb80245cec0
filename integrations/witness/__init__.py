"""A player's own watch over a campaign on someone else's server."""
