"""The pages of the subject `disputes`."""
