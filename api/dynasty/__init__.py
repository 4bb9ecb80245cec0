"""The pages of characters and houses."""
