"""Houses, their players and their marriages."""
