"""The pages of the subject `rolls`."""
