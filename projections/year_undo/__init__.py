"""The lists and notices of the subject `year_undo`."""
