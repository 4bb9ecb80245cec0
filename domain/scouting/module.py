"""The module of scouting, with its house rules and its table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from domain.core.rules import YEARS, Module, Rules, rule, switch
from domain.dynasty.module import DYNASTY

GROUP = "Scouting"

Outcome = Literal["exposed", "nothing", "rough", "exact"]


@dataclass(frozen=True, kw_only=True)
class ScoutingRow:
    margin: Annotated[int, Field(ge=-1_000, le=1_000, description="The least margin that gives this row.")]
    outcome: Outcome
    """Whether the spy is exposed, learns nothing, or gets a rough or an exact answer."""


@dataclass(frozen=True, kw_only=True)
class ScoutingTable:
    sides: Annotated[int, Field(ge=2, le=1_000, description="The die that each side rolls.")] = 20
    rows: Annotated[
        tuple[ScoutingRow, ...],
        Field(min_length=1, max_length=20, description="A margin below every row counts as the lowest row."),
    ] = (
        ScoutingRow(margin=-10, outcome="exposed"),
        ScoutingRow(margin=-9, outcome="nothing"),
        ScoutingRow(margin=0, outcome="rough"),
        ScoutingRow(margin=5, outcome="exact"),
    )

    @property
    def in_order(self) -> list[ScoutingRow]:
        return sorted(self.rows, key=lambda row: row.margin)

    def outcome(self, margin: int) -> Outcome:
        lowest, *others = self.in_order
        return next((row for row in reversed(others) if row.margin <= margin), lowest).outcome

    def flaws(self) -> Iterator[tuple[str, str]]:
        for index, row in enumerate(self.rows):
            if any(earlier.margin == row.margin for earlier in self.rows[:index]):
                yield f"rows.{index}.margin", f"Two rows begin at a margin of {row.margin}. Give each its own."


FIRST_TABLE = ScoutingTable()


@dataclass(frozen=True, kw_only=True)
class ScoutingRules(Rules):
    scouting: Annotated[bool, switch("Players can spy on a house or an army, and learn what it keeps secret.")] = False
    spies_per_month: Annotated[
        int,
        rule(GROUP, "How many spies a house can send for each month, or for each turn without months.", ge=1, le=20),
    ] = 1
    spies_read: Annotated[
        Literal["no_fields", "players_fields", "all_fields"],
        rule(GROUP, "Which secret fields a spy can learn: none, those that the target's player sees, or all."),
    ] = "players_fields"
    scouting_table: ScoutingTable = FIRST_TABLE
    """What a spy learns. The spy and the target each roll a die and add a skill. The margin is the spy's total less
    the target's."""


# It names no needs, or a game file that switches off the years or the houses would have to mention scouting too.
SCOUTING = Module("scouting", "Scouting", ScoutingRules)


def spies_can_be_sent(rules: Rules) -> bool:
    return all(map(rules.plays, (SCOUTING, YEARS, DYNASTY)))
