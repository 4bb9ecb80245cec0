"""The lists of the subject `history`."""
