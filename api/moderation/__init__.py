"""The pages of the subject `moderation`."""
