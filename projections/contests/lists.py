"""The contests that have been fought, and the odds of one that has not."""

from msgspec import Struct

from domain.contests.challenging import ContestName, contest_called
from domain.contests.fighting import Contest
from domain.contests.odds import Odds, odds_of
from domain.contests.rules import ContestKind, ContestRules
from domain.core.fields import CharacterId
from domain.core.refusals import Refused
from domain.dynasty.people import Character
from projections.formulas.surroundings import scratch_state
from projections.reading.listings import Query, RecordQuery
from projections.reading.reader import Reader, shared

TOO_MANY_WAYS = "This contest can go too many ways for its exact odds to be worked out. It can still be fought."


def contests(reader: Reader, query: RecordQuery) -> list[Contest]:
    """The contests that have been fought, round by round."""
    return query.found(reader, Contest)


@shared
def odds_between(reader: Reader, kind: ContestKind, pair: tuple[Character, Character]) -> Odds:
    if odds := odds_of(scratch_state(reader, pair), kind, pair):
        return odds
    raise Refused("too_many_outcomes", TOO_MANY_WAYS)


class OddsQuery(Query):
    contest: ContestName | None = None
    """By default, the game's first."""
    challenger: CharacterId | None = None
    opponent: CharacterId | None = None


class Chances(Struct, frozen=True):
    """Chances are exact fractions, such as `7/12`."""

    contest: str
    character: int
    name: str
    wins: str
    draws: str
    dies: str


def contest_odds(reader: Reader, query: OddsQuery) -> list[Chances]:
    """The exact chances of a challenger and an opponent in a contest. It is empty until both are given."""
    rules = ContestRules.of(reader)
    if not (query.challenger and query.opponent and rules.contests):
        return []
    kind = contest_called(rules, query.contest or rules.contests[0].name)
    pair = reader.one(Character, query.challenger), reader.one(Character, query.opponent)
    odds = odds_between(reader, kind, pair)
    return query.slice(
        Chances(kind.name, person.id, person.name, str(odds.wins[side]), str(odds.draw), str(odds.dies[side]))
        for side, person in enumerate(pair)
    )
