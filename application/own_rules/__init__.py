"""What the subject “own_rules” needs from outside the rules."""
