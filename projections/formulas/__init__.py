"""What formulas need from the read models."""
