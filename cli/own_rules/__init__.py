"""The commands of the subject “own_rules”."""
