"""Backing campaigns up, restoring them and deleting them."""
