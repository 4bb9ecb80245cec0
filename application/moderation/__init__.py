"""What the subject “moderation” needs from outside the rules."""
