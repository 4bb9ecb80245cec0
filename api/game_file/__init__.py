"""The site's words for the subject `game_file`."""
