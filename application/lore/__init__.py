"""What the subject “lore” needs from outside the rules."""
