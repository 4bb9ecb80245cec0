"""The groups of the menus, which are named after what people do. The page of every action has the same groups."""

from typing import Literal

Group = Literal[
    "family", "land", "fighting", "secrets", "dice", "more", "keeping", "moderate", "players", "setting_up", "posting"
]

# Under More, at the top of every page.
FOR_EVERYONE: dict[Group, str] = {
    "family": "Marry and inherit",
    "land": "Rule and trade",
    "fighting": "Fight and compete",
    "secrets": "Act in secret",
    "dice": "Roll and check dice",
    "more": "Look things up",
    "keeping": "Keep and follow",
}
# On the Moderate page.
FOR_MODERATORS: dict[Group, str] = {
    "moderate": "Run the game",
    "players": "Look after the players",
    "setting_up": "Set up the game",
    "posting": "Post and back up",
}
HEADINGS = FOR_EVERYONE | FOR_MODERATORS
