"""The tables of campaigns that were opened under engine 1. They never change: today's are in `defaults.toml`."""

from domain.world.tables import Bands, Water, WorldTables

LAND: dict[str, Bands] = {
    "temperature": {"cold": 30, "temperate": 70, "hot": 100},
    "rainfall": {"dry": 30, "medium": 70, "wet": 100},
    "elevation": {
        "low": 15,
        "low_with_some_high": 33,
        "average_with_some_low": 50,
        "average_with_some_high": 67,
        "high_with_some_low": 85,
        "high": 100,
    },
}


WATER: dict[Water, int] = {
    "small_lakes": 50,
    "large_lake": 25,
    "inland_sea": 20,
    "ocean": 15,
    "small_rivers": 40,
    "large_river": 20,
}
PEOPLE: dict[str, Bands] = {
    "sophistication": {
        "high_civilisation": 20,
        "low_civilisation": 40,
        "agrarian_tribes": 60,
        "forest_tribes": 80,
        "pastoralists": 100,
    },
    "technology": {"equal_to_ours": 30, "slightly_better": 70, "much_better": 90, "early_gunpowder": 100},
    "writing": {"pictorial": 33, "scratches": 66, "calligraphic": 100},
}

TABLES = WorldTables(LAND, WATER, PEOPLE)
