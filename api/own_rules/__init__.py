"""The pages of the subject `own_rules`."""
