"""The pages of plots, items and captives."""
