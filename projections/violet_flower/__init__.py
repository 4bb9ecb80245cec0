"""The lists and notices of the subject `violet_flower`."""
