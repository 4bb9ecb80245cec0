"""The site's words for the subject `character_rulings`."""
