"""What a campaign keeps beyond the rules: its own fields on characters, houses and territories."""
