"""The pages of land and money."""
