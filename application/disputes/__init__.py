"""What the subject “disputes” needs from outside the rules."""
