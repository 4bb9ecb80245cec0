"""The duties of the subject “custom_fields”."""
