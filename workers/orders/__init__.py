"""Background work for sealed orders."""
