"""A game's own economy: the goods, assets and standing choices that its file declares."""
