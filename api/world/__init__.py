"""The pages of regions and tribes."""
