"""A running game taken in whole: its people, houses, lands, purses, items and captives."""
