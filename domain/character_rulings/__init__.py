"""Rulings on a character from now on: putting a fact right, a death, or a life given back."""
