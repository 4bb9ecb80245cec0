"""The pages of named tables."""
