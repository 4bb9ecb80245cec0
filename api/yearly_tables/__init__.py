"""The site's words for the subject `yearly_tables`."""
