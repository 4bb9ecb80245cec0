"""The pages of a house's past: its changes, charts, timeline and successions."""
