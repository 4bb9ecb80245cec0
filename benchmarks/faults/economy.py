"""A small economy for the fault runs, so that each turn also yields, trades, pays upkeep and finishes buildings."""

from random import Random
from typing import Any

from benchmarks.rig.population import Population
from domain.dynasty.people import Dynasty

# So few that the same stocks are used again and again.
HOUSES = 6
GAME = {
    "goods": [{"name": "Grain"}, {"name": "Wool"}],
    "assets": [
        {
            "name": "Flock",
            "on": "house",
            "cost": {"Grain": 5},
            "months": 1,
            "yields": {"Wool": "d4"},
            "upkeep": {"Grain": 1},
        }
    ],
}


def start_economy(people: Population) -> None:
    people.act("change_game", parts=GAME)
    for house in range(1, HOUSES + 1):
        people.act("grant_goods", good="Grain", dynasty=house, amount=100, reason="An opening stock.")
        people.act("set_asset", asset="Flock", dynasty=house, reason="It has always had one.")


def fill_seats(people: Population) -> None:
    """Few members of these houses are kin, so a seat often falls vacant. A house cannot trade without a head."""
    grown = {person.dynasty: person.id for person in people.the_living() if (person.age_in(people.year) or 0) >= 16}
    with people.application.ledger.state(people.campaign) as state:
        vacant = [house for house in range(1, HOUSES + 1) if not state[Dynasty][house].head]
    for house in grown.keys() & vacant:
        people.act("appoint_head", dynasty=house, head=grown[house], reason="The house has chosen.")


def economy_action(random: Random) -> tuple[str, dict[str, Any]]:
    house, other = random.sample(range(1, HOUSES + 1), 2)
    inputs: dict[str, dict[str, Any]] = {
        "grant_goods": {"good": "Grain", "amount": 30, "reason": "A good harvest."},
        "give_goods": {"good": "Grain", "amount": 2, "to": other},
        "offer_trade": {"to": other, "gives": {"Grain": 2}, "takes": {"Wool": 1}, "monthly": True, "months": 3},
        "build": {"asset": "Flock"},
        "give_up_asset": {"asset": "Flock", "number": 1},
    }
    name = random.choice(list(inputs))
    return name, inputs[name] | {"dynasty": house}
