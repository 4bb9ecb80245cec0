"""The duties of the subject “outlook”."""
