"""Sealed orders: actions that are given in secret, and are all opened and carried out when the next month begins."""
