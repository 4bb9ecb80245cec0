"""Titles as rosters and family trees write them, beside their holders."""
