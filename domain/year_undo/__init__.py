"""Taking back a year, a month or any other action, so that it is neither an unseen reroll nor foresight."""
