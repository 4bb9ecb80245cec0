"""The commands that are no action. Each file adds its own."""
