"""What the subject “game_file” needs from outside the rules."""
