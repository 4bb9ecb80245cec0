"""The commands that are not simply an action. `integrations.discord.all_commands` lists them."""
