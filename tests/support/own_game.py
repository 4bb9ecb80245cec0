"""Months, named tables, a contest and almanac updates for random play. No schema says what input they would accept."""

from domain.core.years import month_of
from domain.dynasty.consent import HeldAction
from domain.dynasty.people import Character, Dynasty
from domain.world_import.edits import partners_of
from tests.support.economy import WITH_COSTLY_LAND


def _rows(*effects):
    return [{"low": n, "high": n, "outcome": f"Face {n}", **effect} for n, effect in enumerate(effects, 1)]


_FAME, _LAME = {"field": "Fame", "add": 2}, {"field": "Marks", "add": "Lame", "skill": "Survival", "levels": -1}
_THROWN = {"margin": 4, "outcome": "Thrown", "ends": True, "then": "Wounds"}
OWN_GAME = {
    "months": ["Thaw", "Summer", "Harvest", "Frost"],
    "named_tables": [
        {"name": "Hunt", "dice": "d4", "players": 2, "modifiers": [{"field": "Fame", "per": 2, "against": True}]}
        | {"rows": _rows({"then": "Wounds"}, {"then": "Herds"}, _FAME | {"skill": "Melee", "levels": 1}, {"pay": 9})},
        {"name": "Wounds", "dice": "d4", "modifiers": [{"skill": "Survival"}]}
        | {"rows": _rows({"effect": "dies"}, {"effect": "barren"}, _LAME, {})},
        {"name": "Herds", "dice": "d4", "rolls_for": "house", "when": "yearly", "players": 1}
        | {"rows": _rows({"pay": -40, "then": "Wounds"}, {}, _FAME, {"pay": 25})},
        {"name": "Omens", "dice": "d2", "when": "birth", "rows": _rows(_FAME, {"then": "Wounds"})},
        {
            "name": "Temper",
            "dice": "d2",
            "when": "majority",
            "rows": _rows(_FAME, {"field": "Marks", "set_to": "Mild"}),
        },
        {"name": "Wager", "dice": "d3", "target": "character", "players": 3, "per": "month", "cost": {"money": 1}}
        | {
            "rows": _rows({"take": {"money": "d6"}}, {"then": "Wounds", "on_target": True}, _FAME | {"on_target": True})
        },
        {"name": "Forage", "dice": "d2", "rolls_for": "house", "target": "territory", "players": 3, "delay": 1}
        | {"rows": _rows({"take": {"money": 3, "Timber": "d4"}}, {"asset": "Granary", "asset_months": 1})},
        {"name": "Sell", "dice": "none", "rolls_for": "house", "players": 3, "cost": {"Timber": 1}}
        | {"rows": [{"outcome": "Sold", "gain": {"money": "2d4", "Unrest": 1}}]},
        {"name": "Floods", "dice": "d2", "rolls_for": "territory", "when": "monthly", "needs": {"spring": "month == 1"}}
        | {"rows": _rows({"gain": {"Grain": "-d4"}, "field": "Silt", "add": 1}, {})},
    ],
    "contests": [
        {"name": "Wrestling", "roll": "d6 + melee - winded", "rounds": 3, "players": 3, "counters": {"Winded": 0}}
        | {"score": "-winded", "rows": [{"outcome": "A hold", "loser": {"Winded": 1}}, _THROWN]},
    ],
} | WITH_COSTLY_LAND
OWN_ACTIONS = {"hold_contest", "next_month", "roll_for_group", "roll_named_table", "update_almanac"}


def _edit(state, person, random):
    other = random.choice(list(state[Character]))
    was = {"spouses": partners_of(state, person)}
    wishes = [
        {"name": f"Ora {random.randrange(100)}", "born": state.year - random.randrange(18, 50)},
        {"alive": not person.alive},
        {"dynasty": other.dynasty, "legitimate": not person.legitimate},
        {"heir": other.id},
        {"spouses": [] if person.spouses else sorted({*was["spouses"], other.id})},
    ]
    to = random.choice(wishes)
    return {"character": person.id, "was": {c: was[c] if c in was else getattr(person, c) for c in to}, "to": to}


def own_business(state, random):
    """Each is an action, its input and the member who takes it, or None for a moderator. Any may be refused."""
    person, house = random.choice(list(state[Character])), random.choice(list(state[Dynasty]))
    yield "roll_named_table", {"table": "Hunt", "character": person.id}, person.player
    yield "roll_named_table", {"table": "Herds", "dynasty": house.id}, None
    one, other = (random.choice(state[Character].where("alive", True)) for _ in range(2))
    yield "hold_contest", {"contest": "Wrestling", "challenger": one.id, "opponent": other.id}, one.player
    yield "roll_named_table", {"table": "Wager", "character": other.id, "target_character": one.id}, other.player
    yield "roll_named_table", {"table": "Sell", "dynasty": house.id}, house.player
    for land in random.sample(sorted(state.tables["territory"].rows), min(1, len(state.tables["territory"]))):
        yield "roll_named_table", {"table": "Forage", "dynasty": house.id, "target_territory": land}, house.player
    for offer in [offer.id for offer in state[HeldAction] if offer.action in OWN_ACTIONS]:
        yield "accept_offer", {"offer": offer}, None
    yield "roll_for_group", {"table": "Temper", "dynasties": [house.id]}, None
    yield "next_month", {"from_year": state.year, "from_month": month_of(state)}, None
    # Whoever has just rolled is among them, so that correcting the roll can leave their row stale.
    people = (state[Character][id] for id in sorted({person.id, *random.sample(sorted(state[Character].rows), 2)}))
    yield "update_almanac", {"reason": "From the sheet", "edits": [_edit(state, each, random) for each in people]}, None
