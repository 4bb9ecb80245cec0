"""What the subject “geography” needs from outside the rules."""
