"""The yearly tables of campaigns that began before named tables took their place. No new one can be set."""
