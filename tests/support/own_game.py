"""Months, named tables and almanac updates for random play. No schema says what input they would accept."""

from domain.core.years import month_of
from domain.dynasty.people import Character, Dynasty
from domain.world_import.edits import partners_of


def _rows(*effects):
    return [{"low": n, "high": n, "outcome": f"Face {n}", **effect} for n, effect in enumerate(effects, 1)]


_FAME, _LAME = {"field": "Fame", "add": 2}, {"field": "Marks", "add": "Lame", "skill": "Survival", "levels": -1}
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
    ],
}
OWN_ACTIONS = {"next_month", "roll_named_table", "update_almanac"}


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
    yield "next_month", {"from_year": state.year, "from_month": month_of(state)}, None
    # Whoever has just rolled is among them, so that correcting the roll can leave their row stale.
    people = (state[Character][id] for id in sorted({person.id, *random.sample(sorted(state[Character].rows), 2)}))
    yield "update_almanac", {"reason": "From the sheet", "edits": [_edit(state, each, random) for each in people]}, None
