"""What the forms of war open with, and what makes one stale."""

from api.web.standing import STANDING, Input, edits, record_in, same
from api.web.visit import Visit
from court.staleness import MATTERS, TALLIES
from domain.dynasty.people import Character
from domain.realm.territories import Territory
from domain.rolls.chance import as_given
from domain.war.armies import Army, Levy
from domain.war.battles import SIDES, Battle
from domain.war.leaders import riding_with
from domain.war.wars import War

# Allies answer one call together, and both sides agree to one battle. Neither changes what the other was shown.
MATTERS.update({War.KIND: ("suing",), Battle.KIND: ("forces", "cover", "terms")})
TALLIES.add(War.KIND)


def _terms(fight: Battle) -> Input:
    ruled = {f"{side}_modifiers": as_given(given) for side, given in zip(SIDES, fight.terms.ruled, strict=True)}
    return ruled | {"ambush": "nobody" if fight.terms.ambusher is None else SIDES[fight.terms.ambusher]}


def _levy(visit: Visit, given: Input) -> Input:
    land = record_in(visit, Territory, given.get("territory"))
    levy = land and (visit.reader.get(Levy, land.id) or Levy(land.id))
    return {"territory": levy.id} | same("size", "lost")(levy) if levy else {}


def _riding(visit: Visit, given: Input) -> Input:
    if not (person := record_in(visit, Character, given.get("character"))):
        return {}
    host = riding_with(visit.reader.all(Army), person.id)
    return {"character": person.id, "army": host and host.id}


edits("set_battle_terms", "battle", Battle, _terms)
edits("amend_army", "army", Army, same("place", "lord"), patch=True)
edits("give_command", "army", Army, same("commander"))
edits("march_army", "army", Army, lambda host: {"to": host.path[-1] if host.path else None})
STANDING["set_levy"] = _levy
STANDING["ride_with"] = _riding
