"""Taking back a year, a month or any other action, without giving anyone a hidden reroll or knowledge of the future."""
