"""The preview of taking back a year."""
