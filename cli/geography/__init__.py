"""The commands of the subject “geography”."""
