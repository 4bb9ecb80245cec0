"""The pages of the subject `outlook`."""
