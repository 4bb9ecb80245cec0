"""What the forms of war open with and explain, and what makes one stale."""

from api.web.page_context import PageContext
from api.web.slots import panel
from api.web.standing import STANDING, Input, edits, record_in, same
from application.staleness import MATTERS, TALLIES
from domain.core.fields import MAX_ID
from domain.dynasty.people import Character
from domain.realm.territories import Territory
from domain.rolls.chance import as_given
from domain.war.armies import Army, Levy, warriors
from domain.war.battles import SIDES, Battle
from domain.war.calling import Call
from domain.war.leaders import riding_with
from domain.war.wars import War
from projections.war.vassals import Vassal, cost_of_call

# Allies answer one call together, and both sides agree to one battle. Neither changes what the other was shown.
MATTERS.update({War.KIND: ("suing",), Battle.KIND: ("forces", "cover", "terms")})
TALLIES.add(War.KIND)


def _terms(fight: Battle) -> Input:
    ruled = {f"{side}_modifiers": as_given(given) for side, given in zip(SIDES, fight.terms.ruled, strict=True)}
    return ruled | {"ambush": "nobody" if fight.terms.ambusher is None else SIDES[fight.terms.ambusher]}


def _levy(context: PageContext, given: Input) -> Input:
    land = record_in(context, Territory, given.get("territory"))
    levy = land and (context.reader.get(Levy, land.id) or Levy(land.id))
    return {"territory": levy.id} | same("size", "lost")(levy) if levy else {}


def _riding(context: PageContext, given: Input) -> Input:
    if not (person := record_in(context, Character, given.get("character"))):
        return {}
    host = riding_with(context.reader.all(Army), person.id)
    return {"character": person.id, "army": host and host.id}


edits("set_battle_terms", "battle", Battle, _terms)
edits("amend_army", "army", Army, same("place", "lord"), patch=True)
edits("give_command", "army", Army, same("commander"))
edits("march_army", "army", Army, lambda host: {"to": host.path[-1] if host.path else None})
STANDING["set_levy"] = _levy
STANDING["ride_with"] = _riding


def _upkeep_note(context: PageContext, given: Input) -> str:
    rules = context.reader.rules
    note = f"An army costs its lord {rules.words.money(rules.war_tables.levies.upkeep)} a year for each 100 warriors."
    if not (land := record_in(context, Territory, given.get("territory"))):
        return note
    (levy,) = context.listed("levies", territory=land.id)
    return f"{note} {land.name} has {warriors(levy.ready)} ready, who would cost {rules.words.money(levy.upkeep)}."


def _uncalled(context: PageContext, strife: War, liege: Character) -> list[Vassal]:
    called = {call.vassal for call in context.reader.all(Call) if (call.war, call.liege) == (strife.id, liege.id)}
    vassals = context.listed("war_vassals", liege=liege.id, limit=MAX_ID)
    return [each for each in vassals if each.character not in called and strife.side_of(each.character) is None]


@panel("form", 271, "war/on_form.html")
def before_raising_warriors(context: PageContext, form: tuple[str, Input]) -> dict[str, object] | None:
    """What it will cost, or who can be called."""
    action, given = form
    if action == "raise_army":
        return {"note": _upkeep_note(context, given)}
    if action == "answer_call" and (call := record_in(context, Call, given.get("call"))):
        return {"note": cost_of_call(context.reader, call)}
    if action == "call_vassals":
        strife, liege = record_in(context, War, given.get("war")), record_in(context, Character, given.get("liege"))
        return {"vassals": _uncalled(context, strife, liege)} if strife and liege else None
    return None
