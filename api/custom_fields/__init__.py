"""The pages of the subject `custom_fields`."""
