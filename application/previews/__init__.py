"""Showing what an action or a change of rules would do, before it is taken."""
