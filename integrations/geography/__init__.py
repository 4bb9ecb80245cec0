"""What the subject `geography` adds to Discord."""
