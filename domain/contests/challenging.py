"""Challenging another character to a contest. It is fought as soon as their player accepts."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from domain.contests.fighting import fight, roll_after
from domain.contests.match import BEFORE, SIDES, Match
from domain.contests.odds import can_kill, odds_of
from domain.contests.rules import ContestKind, ContestRules
from domain.core.actions import Rolling, action
from domain.core.actors import Actor
from domain.core.facts import Telling
from domain.core.fields import CharacterId, Name
from domain.core.limits import yearly
from domain.core.refusals import Forbidden, Refused, require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party, require_free, require_living
from domain.dynasty.people import Character, who
from domain.economy.books import Books
from domain.tables.asking import Sought, TableRollRequested, require_turns_left
from domain.tables.stakes import digest_of
from domain.tables.tables import NamedTable, NamedTableRules

ContestName = Annotated[Name, Field(json_schema_extra={"x-names": "contest_names"})]


def contest_called(rules: ContestRules, name: str) -> ContestKind:
    if kind := rules.contest_named(name):
        return kind
    known = ", ".join(rules.contest_names) or "none"
    raise Refused("unknown_contest", f"This game has no contest called {name}. It has: {known}.", "contest")


def require_qualified(match: Match, side: int, field: str) -> None:
    unmet = ", and ".join(match.unmet(side))
    require(not unmet, "needs", f"{match.pair[side].name} cannot take part, as {match.kind.name} needs {unmet}.", field)


def _tables_after(state: State, kind: ContestKind) -> list[NamedTable]:
    rules = NamedTableRules.of(state)
    return [
        step.table for first in filter(None, map(rules.table_named, kind.tables)) for step in rules.steps_from(first)
    ]


@action("hold_contest", "player", label="Challenge to a contest")
class HoldContest(Rolling, NeedsConsent):
    """Challenge a character to one of the game's contests. It is fought as soon as their player accepts.

    Both characters must be alive, free and approved, and the game may limit how often they take part.

    The challenge lapses if the contest's rules change. A moderator can hold one without asking either player.
    Overruling one round undoes the whole contest.
    """

    LIMITS = (yearly(200, "challenges to contests", "hold_contest"),)
    ASKS_FIRST = True
    SLASH_COMMAND = "contest"
    PHRASE = "Have {challenger} challenge {opponent} to {contest}"

    contest: ContestName
    """The name of one of the game's contests."""
    challenger: CharacterId
    """Your own character."""
    opponent: CharacterId

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return super().offered(rules) and isinstance(rules, ContestRules) and bool(rules.contests)

    def match(self, state: State) -> Match:
        pair = state[Character][self.challenger], state[Character][self.opponent]
        return Match(Books(state), contest_called(ContestRules.of(state), self.contest), pair)

    def check(self, state: State, actor: Actor) -> None:
        match, opponent = self.match(state), require_living(state, self.opponent, "opponent")
        require_free(state, actor, self.challenger, "challenger")
        require(self.opponent != self.challenger, "own_opponent", "Choose somebody else as the opponent.", "opponent")
        require(opponent.captor is None, "captive", f"{opponent.name} is a captive and cannot take part.", "opponent")
        kind = match.kind
        if not (kind.players or actor.moderates):
            raise Forbidden("role", f"Only a moderator may hold {kind.name}.", "contest")
        for side, field in zip(SIDES, ("challenger", "opponent"), strict=True):
            require_qualified(match, side, field)
            if not actor.moderates:
                person, most = match.pair[side], match.value(kind.players, side, BEFORE)
                require(person.approved, "unapproved", f"A moderator must approve {person.name} first.", field)
                name = f"For {person.name}, {kind.name}"
                require_turns_left(state, name, f"contest {kind.key}", [person.id], most, kind.per, field)

    def maker(self, state: State, actor: Actor) -> Party:
        return Party(self.challenger)

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        """A regent must agree to whatever could cost a ward money."""
        yield Party(self.opponent)
        if any(row.pay or row.gain for table in _tables_after(state, self.match(state).kind) for row in table.rows):
            yield from (Party(id, "estate") for id in (self.challenger, self.opponent))

    def particulars(self, state: State) -> Particulars:
        kind = self.match(state).kind
        return {
            "terms": digest_of(kind, _tables_after(state, kind)),
            "deadly": int(can_kill(NamedTableRules.of(state), kind)),
        }

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        terms = f" to {self.contest}, by the rules on the page of contests. It is fought as soon as it is accepted."
        warning = " It can kill." if particulars["deadly"] else ""
        return (who(self.challenger), " challenges ", who(self.opponent), terms + warning)

    def question(self, state: State) -> str | None:
        match = self.match(state)
        if odds := odds_of(state, match.kind, match.pair):
            return odds.in_words(match.pair)
        return f"{match.kind.name} can kill." if can_kill(NamedTableRules.of(state), match.kind) else None

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        state, match = scene.state, self.match(scene.state)
        kind, pair = match.kind, match.pair
        for person in () if actor.moderates else pair:
            scene.record(TableRollRequested(state[Sought].next_id, f"contest {kind.key}", person.id))
        label = f"asked/contest/{kind.key}"
        _, ending = fight(scene, match, label)
        if ending.winner is not None:
            roll_after(scene, ending.then, pair[1 - ending.winner], label)
            roll_after(scene, kind.winner_rolls, pair[ending.winner], label)
