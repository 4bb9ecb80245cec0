"""The lists and notices of the subject `intrigue`."""
