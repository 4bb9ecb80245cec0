"""What the subject “outlook” needs from outside the rules."""
