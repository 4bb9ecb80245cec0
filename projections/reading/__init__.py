"""Reading the read models, for any subject."""
