"""What the subject “campaign” needs from outside the rules."""
