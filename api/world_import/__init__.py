"""The pages of the subject `world_import`."""
