"""The commands of the subject “violet_flower”."""
