"""The pages of births and old age."""
