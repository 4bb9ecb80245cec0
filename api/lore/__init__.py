"""Biographies, pictures and the book of a house."""
