"""Tables that are rolled each year."""
