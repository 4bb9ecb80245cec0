"""What every page is built from: its context, sessions, forms, and what subjects declare."""
