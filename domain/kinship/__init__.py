"""How two people are related, and the words for it."""
