"""A game's own contests, in which two characters roll against each other in rounds."""
