"""The commands of the subject “outlook”."""
