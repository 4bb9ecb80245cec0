"""What the Discord app does and says. The web process answers a call at once if it can, and a worker if not."""
