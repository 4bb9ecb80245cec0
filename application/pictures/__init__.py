"""Portraits, arms and the map's picture."""
