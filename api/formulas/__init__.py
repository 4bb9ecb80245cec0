"""The site's words for the subject `formulas`."""
