"""The slash command of the subject “tables”."""
