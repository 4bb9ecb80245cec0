"""The lists and notices of the subject `kinship`."""
