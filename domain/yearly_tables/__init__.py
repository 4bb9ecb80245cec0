"""Tables of a moderator's own, such as a plague, rolled over many people."""
