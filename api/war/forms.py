"""What the forms of war explain."""

from api.web.page_context import PageContext
from domain.core.editing import Input, record_in
from domain.core.fields import MAX_ID
from domain.dynasty.people import Character
from domain.realm.territories import Territory
from domain.war.armies import warriors
from domain.war.calling import Call
from domain.war.module import WarRules
from domain.war.wars import War
from projections.war.vassals import Vassal, cost_of_call


def _upkeep_note(context: PageContext, given: Input) -> str:
    rules = WarRules.of(context.reader)
    note = f"An army costs its lord {rules.words.money(rules.war_tables.levies.upkeep)} a year for each 100 warriors."
    if not (land := record_in(context.reader, Territory, given.get("territory"))):
        return note
    (levy,) = context.listed("levies", territory=land.id)
    return f"{note} {land.name} has {warriors(levy.ready)} ready, who would cost {rules.words.money(levy.upkeep)}."


def _uncalled(context: PageContext, war: War, liege: Character) -> list[Vassal]:
    called = {call.vassal for call in context.reader.all(Call) if (call.war, call.liege) == (war.id, liege.id)}
    vassals = context.listed("war_vassals", liege=liege.id, limit=MAX_ID)
    return [each for each in vassals if each.character not in called and war.side_of(each.character) is None]


def before_raising_warriors(context: PageContext, form: tuple[str, Input]) -> dict[str, object] | None:
    """What it will cost, or who can be called."""
    action, given = form
    if action == "raise_army":
        return {"note": _upkeep_note(context, given)}
    if action == "answer_call" and (call := record_in(context.reader, Call, given.get("call"))):
        return {"note": cost_of_call(context.reader, call)}
    if action == "call_vassals":
        war, liege = (
            record_in(context.reader, War, given.get("war")),
            record_in(context.reader, Character, given.get("liege")),
        )
        return {"vassals": _uncalled(context, war, liege)} if war and liege else None
    return None
