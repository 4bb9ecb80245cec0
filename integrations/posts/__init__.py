"""News for the places where these games are played. It is always written as a stranger would see it."""
