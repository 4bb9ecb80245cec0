"""The site's words for the subject `campaign`."""
