"""Maps from other programs, and tables of places and routes."""
