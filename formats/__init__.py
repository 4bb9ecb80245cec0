"""Rosters, workbooks, GEDCOM and posts, in and out."""
