"""The game's contests with their rules and odds, each one that was fought, and the form that changes them."""

from functools import partial
from typing import Any

from fastapi import Response

from api.pages.game_entries import Entries, edit_entry
from api.web.forms import fields_of
from api.web.game_fields import offer_names
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.campaign.game import HouseRules
from domain.contests.challenging import contest_called
from domain.contests.fighting import Contest
from domain.contests.rules import ContestKind, ContestRules
from domain.core.refusals import Refused
from domain.dynasty.people import Character
from projections.contests.lists import OddsQuery, odds_between
from projections.dynasty.people import Person
from projections.reading import lookups, names

router = PageRouter()

ROWS = 30
ASKED = ("contest", "challenger", "opponent")
CONTESTS = Entries(
    key="contests",
    shape=ContestKind,
    noun="contest",
    about="Two characters roll in rounds, and the lead of the higher total picks a row. To remove a row, empty it.",
    removal="Remove this contest. Those that were fought stay on record.",
    blank={"roll": "2d6", "rows": [{"outcome": "Neither gives way"}, {"margin": 3, "outcome": "A win", "ends": True}]},
    folded=("needs", "winner_rolls", "loser_rolls"),
)


def _odds(context: PageContext, typed: dict[str, str]) -> dict[str, Any]:
    if len(typed) < len(ASKED):
        return {}
    reader = context.reader
    query = OddsQuery.parse(typed, partial(names.lookup, reader))
    kind = contest_called(ContestRules.of(reader), query.contest or "")
    pair = reader.one(Character, query.challenger or 0), reader.one(Character, query.opponent or 0)
    return {"kind": kind, "pair": pair, "odds": odds_between(reader, kind, pair)}


@router.page("/contests")
def contests(context: PageContext) -> Response:
    reader, typed = context.reader, {name: value for name in ASKED if (value := context.query.get(name, "").strip())}
    kinds, asked, problem = ContestRules.of(reader).contests, {}, None
    try:
        asked = _odds(context, typed)
    except Refused as refusal:
        problem = str(refusal)
    opening = {"contest": kinds[0].name} if kinds else {}
    fields = [field for field in fields_of(OddsQuery, opening | typed, {}, context.picked) if field.name in ASKED]
    for field in fields:
        field.required, field.hint = True, ""
    offer_names(fields[0], None, reader.rules)
    found = lookups.newest(reader, Contest, ROWS + 1, (context.page - 1) * ROWS)
    shown = {"kinds": kinds, "fields": fields, "asked": asked, "problem": problem}
    return context.render("contests/contests.html", fought=found[:ROWS], more=len(found) > ROWS, **shown)


@router.page("/contests/{id:number}")
def contest(context: PageContext, id: int) -> Response:
    held = context.reader.one(Contest, id)
    people = context.reader.many(Character, held.pair)
    return context.render("contests/contest.html", held=held, pair=[people[id] for id in held.pair])


@router.page("/game/contest", role="moderator")
@router.page("/game/contest", "POST", role="moderator", limit=1_000_000)
def contest_of_the_game(context: PageContext) -> Response:
    """Adds one, or with `?name=` changes or removes it."""
    return edit_entry(context, CONTESTS)


def contests_in_game(context: PageContext, rules: HouseRules) -> tuple[ContestKind, ...]:
    assert isinstance(rules, ContestRules)
    return rules.contests


def to_challenge(context: PageContext, person: Person) -> dict[str, Any] | None:
    kinds = ContestRules.of(context.reader).contests if person.alive and context.may("hold_contest") else ()
    if not (offered := [kind for kind in kinds if kind.players or context.moderates]):
        return None
    if person.player and person.player == context.viewer.member:
        return {"kinds": offered, "sides": {"challenger": person.id}}
    own = [{"challenger": each.id} for each in context.own_characters[:1]]
    return {"kinds": offered, "sides": dict(*own, opponent=person.id)}
