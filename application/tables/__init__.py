"""What the game's named tables would cost."""
