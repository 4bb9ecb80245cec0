"""Money in the preview of a ruling."""
