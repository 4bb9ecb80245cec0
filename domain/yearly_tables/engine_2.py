"""`roll_table` and `set_yearly_table`, which named tables have replaced. They are kept for the audit of old logs."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from domain.core.actions import Rolling, Ruling, retired
from domain.core.actors import Actor
from domain.core.fields import CharacterId, DynastyId, Form, Name, Year
from domain.core.naming import require_new_name
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_living
from domain.dynasty.people import Sex
from domain.yearly_tables.spans import MAX_ROWS, Age, Face, Sides, die_flaws, refuse_any
from domain.yearly_tables.tables import (
    Effect,
    Fate,
    Group,
    GroupTable,
    YearlyTable,
    YearlyTableSet,
    roll_for_group,
)

MAX_YEARLY = 20


class FateRow(Form):
    low: Face
    high: Face
    outcome: Name
    effect: Effect = "none"


class OwnTable(Form):
    name: Name
    """It completes “died of …”, as in: the spotted fever."""
    sides: Sides = 20
    rows: Annotated[list[FateRow], Field(min_length=1, max_length=MAX_ROWS)]
    dynasties: Annotated[list[DynastyId], Field(max_length=500)] = []
    """With no house and no character named, everyone rolls."""
    characters: Annotated[list[CharacterId], Field(max_length=1_000)] = []
    sex: Sex | None = None
    from_age: Age | None = None
    to_age: Age | None = None
    survival_helps: bool = False
    """Add one for every two points of the skill that the game gives a plague. Put the worst rows lowest."""

    def group_table(self) -> GroupTable:
        def ids(named: Iterable[int]) -> tuple[int, ...]:
            return tuple(sorted(set(named)))

        rows = tuple(Fate(**row.model_dump()) for row in sorted(self.rows, key=lambda row: row.low))
        group = Group(ids(self.dynasties), ids(self.characters), self.sex, self.from_age, self.to_age)
        return GroupTable(self.name, self.sides, rows, group, self.survival_helps)

    def check_table(self, state: State) -> None:
        refuse_any(die_flaws([(row.low, row.high) for row in self.rows], self.sides, "the table", "rows"))
        ordered = self.to_age is None or (self.from_age or 0) <= self.to_age
        require(ordered, "no_ages", "The ages end before they begin.", "to_age")
        for id in self.characters:
            require_living(state, id, "characters")


@retired("roll_table", "moderator", engine=2)
class RollTable(Rolling, OwnTable):
    """Roll a table of your own, such as a plague, once for everyone or for each of a chosen group."""

    def check(self, state: State, actor: Actor) -> None:
        self.check_table(state)
        require(self.group_table().group.among(state, state.year), "no_one", "No one alive is in that group.")

    def decide(self, scene: Scene) -> None:
        roll_for_group(scene, self.group_table(), "table/{}".format)


@retired("set_yearly_table", "moderator", engine=2)
class SetYearlyTable(Ruling, OwnTable):
    """Have a table of your own rolled in every turn, after old age and before births."""

    last_year: Year | None = None
    """Leave empty to go on until you end it."""

    def check(self, state: State, actor: Actor) -> None:
        self.check_table(state)
        require_new_name(state[YearlyTable], self.name)
        require(len(state[YearlyTable]) < MAX_YEARLY, "too_many", f"At most {MAX_YEARLY} tables roll each year.")
        ahead = self.last_year is None or self.last_year > state.year
        require(ahead, "past", f"The next turn is to {state.rules.words.year(state.year + 1)}.", "last_year")

    def decide(self, scene: Scene) -> None:
        scene.record(YearlyTableSet(scene.state[YearlyTable].next_id, self.group_table(), self.last_year))
