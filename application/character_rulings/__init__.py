"""Previews of rulings on life and death."""
