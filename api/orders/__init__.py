"""Pages and routes for sealed orders."""
