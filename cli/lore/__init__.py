"""The commands of the subject “lore”."""
