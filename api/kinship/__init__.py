"""The pages that say how two characters are related."""
