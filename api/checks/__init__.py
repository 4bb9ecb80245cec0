"""The pages of skill checks."""
