"""The lists and notices of the subject `geography`."""
