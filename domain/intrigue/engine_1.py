"""The tables of campaigns that were opened under engine 1. They never change: today's are in `defaults.toml`."""

from domain.intrigue.tables import Confession, Escape, PlotTables

TABLES = PlotTables(
    {"targets_home": 5, "neutral_house": 8, "assassins_home": 15, "indoors": 10, "outdoors": 13},
    Escape(chance=20, when_alone=10, melee_weapon=-2, targets_home=-5, enclosed=-1),
    (
        Confession(1, 5, "dies_silent", talks=False, lives=False),
        Confession(6, 10, "dies_talking", talks=True, lives=False),
        Confession(11, 20, "lives_and_talks", talks=True, lives=True),
    ),
    {"king": -5, "lord": -2},
)
