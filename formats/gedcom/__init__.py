"""Family trees in GEDCOM 5.5.1 and 7."""
