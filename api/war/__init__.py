"""The pages of wars, armies and battles."""
