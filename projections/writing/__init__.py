"""Writing the read models from the log."""
