"""The pages of tourneys."""
