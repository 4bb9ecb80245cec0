"""A game's named tables: traits, harvests and random events."""
