"""The lists and notices of the subject `custom_fields`."""
