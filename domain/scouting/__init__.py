"""Spying on a house or an army."""
