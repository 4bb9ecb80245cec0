"""The module of tourneys, and its contests. The defaults here stand in for a log that recorded none."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Annotated

from domain.contests.rules import ContestRules
from domain.core.refusals import Problem
from domain.core.rules import Module, switch
from domain.dynasty.module import FamilyRules
from domain.dynasty.skillset import RollSkills, Skill, used_for
from domain.realm.module import REALM


@dataclass(frozen=True)
class Contest:
    skill: str = "tourney"
    """The skill that each fighter adds. Name one of the game's skills, or a built-in roll whose skill it shares."""
    per: int = 1
    """How many levels of the skill add 1, from 1 to 100."""
    sides: int = 20
    """The sides of the die, from 2 to 100."""
    deadly: int = 0
    """The chance in 20 that the loser of a bout dies, before their skill is counted."""
    bouts: str = ""
    """One of the game's own contests. Each bout is then fought as that contest, and the other keys do not count. The
    loser rolls on the contest's table for losers, but the winner gets only the tourney's prize."""


def skill_in(rules: FamilyRules, contest: Contest) -> Skill | None:
    if contest.bouts:
        return None
    built_in = contest.skill in {roll.name for roll in fields(rules.roll_skills)}
    return rules.skill_for(contest.skill) if built_in else rules.skill_named(contest.skill)


@dataclass(frozen=True)
class TourneyTables:
    contests: dict[str, Contest] = field(default_factory=lambda: {"melee": Contest()})
    """Each kind of tourney, under its name. The first is held unless the host names another. You can add or change a
    kind, but not remove one."""

    def flaws(self) -> Iterator[Problem]:
        if not self.contests:
            yield Problem("contests", "Give at least one contest.")
        for name, contest in self.contests.items():
            for part, low, high in (("per", 1, 100), ("sides", 2, 100), ("deadly", 0, 20)):
                if not low <= getattr(contest, part) <= high:
                    yield Problem(f"contests.{name}.{part}", f"Give {low} to {high}.")


@dataclass(frozen=True, kw_only=True)
class TourneyRules(FamilyRules):
    tourneys: Annotated[bool, switch("Tourneys, with a prize and a bracket. These are Regnal's additions.")] = False
    tourney_tables: TourneyTables = TourneyTables()
    """The kinds of tourney that players can hold."""


def without_lost_contests(base: TourneyRules, rules: TourneyRules) -> TourneyRules:
    """If a game file removes a contest, the kinds of tourney that used it go back to one die for each fighter."""
    assert isinstance(rules, ContestRules)
    kinds, before = dict(rules.tourney_tables.contests), base.tourney_tables.contests
    for name, terms in kinds.items():
        if name in before and terms.bouts == before[name].bouts and not rules.contest_named(terms.bouts):
            kinds[name] = replace(terms, bouts="")
    return replace(rules, tourney_tables=TourneyTables(kinds))


def bout_flaws(rules: TourneyRules) -> Iterator[Problem]:
    assert isinstance(rules, ContestRules)
    for name, terms in rules.tourney_tables.contests.items():
        if terms.bouts and not rules.contest_named(terms.bouts):
            message = f'This game has no contest called {terms.bouts}. Name one that it has, or give "" for none.'
            yield Problem(f"tourney_tables.contests.{name}.bouts", message)


@dataclass(frozen=True, kw_only=True)
class TourneyRollSkills(RollSkills):
    tourney: Annotated[str, used_for("Contests in a tourney.")] = "melee"


TOURNEYS = Module("tourneys", "Tourneys", TourneyRules, needs=(REALM,), roll_skills=TourneyRollSkills)
