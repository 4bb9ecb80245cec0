"""Commands that open and list campaigns."""
