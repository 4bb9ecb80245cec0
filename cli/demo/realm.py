"""The steppe is charted, tribes describe themselves, and a khan builds a realm three lords deep."""

from collections import Counter

from cli.demo.households import HOUSES
from cli.demo.staging import YEARS, Stage
from domain.dynasty.people import Dynasty
from domain.realm.tax import Realm
from domain.realm.territories import Grant, Territory
from domain.world.regions import Region

# The year of its discovery, its name and tags, its neighbours, and its way from the first of them.
REGIONS = [
    (0, "Amber Pastures", ["steppe"], [], None),
    (0, "Black Willow Ford", ["steppe"], [1], "east"),
    (0, "Camel Wells", ["desert"], [1, 2], "south_east"),
    (0, "Red Cliffs", [], [1, 3], "south_west"),
    (0, "Falcon Heights", ["forest"], [1, 2], "north_east"),
    (0, "Salt Lake Shore", ["steppe"], [1, 4], "west"),
    (8, "Larch Hills", ["forest"], [1, 5, 6], "north_west"),
    (15, "Reed Marches", [], [2, 5], "north_east"),
    (22, "Millet Valley", [], [2, 3], "south_east"),
    (28, "Caravan Gate", ["steppe"], [2, 8, 9], "east"),
    (36, "Singing Sands", ["desert", "super_dry"], [6, 4], "south_west"),
    (44, "Frost Barrens", ["super_cold"], [7, 6], "west"),
    (53, "Jade River", [], [10], "east"),
    (66, "Walled Coast", [], [13, 10], "south_west"),
]
LEANINGS = {
    "desert": {"roll": "rainfall", "name": "Rain shadow", "value": -70, "reason": "Scouts came back thirsty."},
    "super_cold": {"roll": "temperature", "name": "Far north", "value": -70, "reason": "Forty days from the grass."},
}
PEOPLES = {"Reed Marches": "The Eel Folk", "Millet Valley": "The Sowers", "Jade River": "The Ten Cities"}
CONQUESTS = {30: "Reed Marches", 31: "Millet Valley", 32: "Caravan Gate"}
# These go to lesser houses as they are discovered, and stay outside the khanate.
BORDERLANDS = ("Larch Hills", "Singing Sands", "Frost Barrens", "Jade River", "Walled Coast")
TRIBES = {
    "The Amber Riders": (
        {
            "names": "We are the Shar Ulus, the yellow people, for the grass in autumn. The Sowers call us the Dust.",
            "homeland": "Open grass, nine days wide, with one line of hills to break the north wind.",
            "horses": "The dun tarpai: low, thick in the neck, and able to dig for its own supper under snow.",
            "food": "Curds and millet on most days. A guest gets the sheep's tail, and may not refuse it.",
            "rule": "The eldest son leads, so long as the old women will still set up his tent.",
            "bow": "Birch, horn and sinew, a year in the drying. A child is given one before a name is settled.",
            "bands": "Ten riders make a kettle, because they eat from one. Ten kettles follow a banner.",
            "belief": "The Sky sees everything and says nothing. The springs are easier to talk to.",
        },
        {"tarpai": "Our breed of horse.", "kettle": "Ten riders.", "sarn": "A bow that has outlived its maker."},
    ),
    "The Willow People": (
        {
            "names": "Burgas, which only means those at the ford.",
            "waters": "One brown river, which we tax and which drowns a few of us each spring.",
            "dwellings": "Felt over willow hoops, sleeping eight, or twelve in a hard winter.",
            "rule": "The youngest keeps the hearth, since the elder ones have had time to steal their own.",
            "bow": "Long in the upper limb, to be shot from a boat or a saddle. Wrapped in eel skin against the damp.",
            "trade": "Salt goes east through our hands and tea comes west.",
        },
        {"olom": "A ford, and also a favour owed."},
    ),
}


def _border_lord(stage: Stage) -> int | None:
    """The head of a lesser house who has the least land."""
    held = Counter(land.holder for land in stage.all(Territory))
    return min((head.id for head in stage.heads() if not head.player), key=lambda id: held[id], default=None)


def settle_empty_land(stage: Stage) -> None:
    for land in stage.all(Territory) if stage.elapsed % 5 == 4 else ():
        if not land.possessor and (lord := _border_lord(stage)):
            stage.act("assign_territory", territory=land.id, holder=lord, reason="Its herders chose a new chief.")


def chart_the_world(stage: Stage) -> None:
    for year, name, tags, neighbours, direction in REGIONS:
        if year != stage.elapsed:
            continue
        place = {"neighbours": neighbours, "direction": direction}
        leanings = [LEANINGS[tag] for tag in tags if tag in LEANINGS]
        stage.act("generate_region", name=name, tags=tags, modifiers=leanings, **place)
        if year == 0:
            stage.act("claim_region", region=name, part_of=name)
        elif name in BORDERLANDS:
            stage.act("claim_region", region=name, holder=_border_lord(stage), yearly_yield=100)
        if name in PEOPLES:
            stage.act("generate_people", name=PEOPLES[name], region=name)


def describe_the_tribes(stage: Stage) -> None:
    if stage.elapsed == 12:
        stage.attempt(
            "describe_tribe", tribe=1, answers={"food": "Curds on most days, and millet when we have raided."}
        )
    if stage.elapsed:
        return
    stage.act("define_field", name="Faith", on="dynasty", set_by_players=True)
    stage.act("define_field", name="Riders", on="dynasty", holds="number", seen_by="its_player")
    houses = stage.all(Dynasty)[: len(HOUSES)]
    for house, (name, (answers, glossary)) in zip(houses, TRIBES.items(), strict=False):
        home = HOUSES[house.name][3]
        stage.act("found_tribe", house.player, name=name, dynasty=house.id, region=home, answers=answers)
        for word, meaning in glossary.items():
            stage.act("define_word", house.player, tribe=name, word=word, meaning=meaning)
    faiths = [{"field": "Faith", "dynasty": h.id, "value": "The Sky" if h.id % 3 else "The Lamp"} for h in houses]
    stage.act("set_fields", entries=faiths)
    stage.act("set_fields", entries=[{"field": "Riders", "dynasty": h.id, "value": 1_100 - 130 * h.id} for h in houses])


def _three_lords(stage: Stage) -> list[int]:
    """Heads of houses, or whoever else is grown if too few are."""
    adults = [person.id for person in (*stage.heads(), *stage.adults()) if person.approved]
    return list(dict.fromkeys(adults))[:3]


def raid_and_conquer(stage: Stage) -> None:
    lords = _three_lords(stage)
    if stage.elapsed in (4, 16) and len(lords) > 1:
        followers = [{"character": id} for id in lords[1:]]
        stage.act("share_loot", leader=lords[0], leader_shares=3, followers=followers, amount=303, reason="A raid")
    if stage.elapsed in CONQUESTS:
        won = {"region": CONQUESTS[stage.elapsed], "holder": lords[0] if lords else None}
        stage.act("claim_region", **won, yearly_yield=150 + 2 * stage.elapsed)
    if stage.elapsed == 40:
        houses = [house.id for house in stage.all(Dynasty) if house.name in HOUSES and house.seat != "extinct"]
        stage.act("charge", dynasties=houses, amount=120, yearly=True, reason="Upkeep of the post stations")


def keep_up_the_realm(stage: Stage) -> None:
    """Deaths wear a pyramid down, so now and then a khan takes the marches again and grants them afresh."""
    if not stage.all(Realm) or not (stage.elapsed % 10 == 2 or stage.elapsed == YEARS):
        return
    regions = {region.name: region.territory for region in stage.all(Region)}
    marches = [id for name in CONQUESTS.values() if (id := regions.get(name))]
    granted = [grant.territory for grant in stage.all(Grant)]
    if not marches or granted.count(marches[0]) == 2 or len(lords := _three_lords(stage)) < 3:
        return
    khan, noyan, beg = lords
    for id in marches:
        if id in granted or stage.get(Territory, id).holder != khan:
            stage.act("assign_territory", territory=id, holder=khan, reason="Taken in the khan's autumn campaign.")
    for id in marches[:2]:
        stage.attempt("grant_land", territory=id, vassal=noyan, share=40, may_grant=True, may_command=True)
    stage.attempt("grant_land", territory=marches[0], vassal=beg, share=30)
