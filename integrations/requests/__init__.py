"""Private requests to the moderators, and their answers."""
