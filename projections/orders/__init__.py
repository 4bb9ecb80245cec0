"""Sealed orders, as their authors and everyone else read them."""
