"""What the subject `contests` adds for readers."""
