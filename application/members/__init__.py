"""Who takes part in a campaign, and how they join and leave."""
