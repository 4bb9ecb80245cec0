"""The lists and notices of the subject `ties`."""
