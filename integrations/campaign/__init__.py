"""Discord commands that move time on."""
