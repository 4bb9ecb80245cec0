"""The pages of betrothals, wards and hostages."""
