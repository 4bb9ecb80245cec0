"""The site's words for the subject `year_undo`."""
