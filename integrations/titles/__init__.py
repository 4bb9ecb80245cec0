"""Discord commands about titles."""
