"""Rulings on a character's life."""
