"""Moving time on: the clock, months and the public beacon."""
