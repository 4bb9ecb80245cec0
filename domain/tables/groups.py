"""Rolling a named table once for each of a group, such as a plague for everyone."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from domain.core.actions import action
from domain.core.actors import Actor
from domain.core.fields import CharacterId, DynastyId, Lookup
from domain.core.refusals import Invalid, Problem, Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_living
from domain.dynasty.people import Sex
from domain.tables.asking import OnTable
from domain.tables.occasions import group_of, roll_for_each
from domain.tables.rollers import Roller
from domain.tables.tables import Age, NamedTable
from domain.yearly_tables.tables import TableVisited


@action("roll_for_group", "moderator", label="Roll a table for a group")
class RollForGroup(OnTable):
    """Roll one of the game's named tables now, once for everyone or for each of a chosen group.

    The houses, characters, sex and ages that you give take the place of the table's own. If one of the rolls is
    disputed, it is mended alone, and the others stand.
    """

    dynasties: Annotated[list[DynastyId], Field(max_length=500)] = []
    """With no house and no character named, all roll whom the table is for."""
    characters: Annotated[list[CharacterId], Field(max_length=1_000)] = []
    sex: Sex | None = None
    """Only those of this sex roll."""
    from_age: Age | None = None
    """The youngest age that rolls."""
    to_age: Age | None = None
    """The oldest age that rolls."""

    def narrowed(self, state: State) -> NamedTable:
        """Whatever is given here takes the place of the table's own limit."""
        given: dict[str, Any] = self.model_dump(include={"sex", "from_age", "to_age"}, exclude_none=True)
        if self.dynasties or self.characters:
            given |= {"dynasties": tuple(self.dynasties), "characters": tuple(self.characters)}
        return replace(self.named_table(state), **given)

    def group(self, state: State) -> list[Roller]:
        return group_of(state, self.narrowed(state), state.year)

    def check(self, state: State, actor: Actor) -> None:
        table = self.narrowed(state)
        personal = self.characters or (self.sex, self.from_age, self.to_age) != (None, None, None)
        message = f"{table.name} is rolled for a {table.rolls_for}, so give no character, sex or age."
        require(table.rolls_for == "character" or not personal, "wrong_subject", message, "table")
        message = f"{table.name} needs a target or an amount, so it is rolled for one at a time."
        require(not table.asks_for_more, "wrong_subject", message, "table")
        ordered = table.to_age is None or (table.from_age or 0) <= table.to_age
        require(ordered, "no_ages", "The lowest age is above the highest. Swap the two.", "to_age")
        for id in self.characters:
            require_living(state, id, "characters")
        require(self.group(state), "no_one", "Nobody is in that group. Widen it, or check what the table needs.")

    def decide(self, scene: Scene) -> None:
        table, group = self.named_table(scene.state), self.group(scene.state)
        if table.rolls_for == "character":
            scene.record(TableVisited(table.name, len(group)))
        roll_for_each(scene, table, group, "group")


def _groups_in(parts: Mapping[str, Any]) -> Iterator[tuple[int, str, str]]:
    """Each list of names in a game's tables. Whatever has the wrong shape is reported elsewhere."""
    tables = parts.get("named_tables")
    for number, table in enumerate(tables if isinstance(tables, list) else ()):
        for key, kind in (("dynasties", "dynasty"), ("characters", "character")):
            if isinstance(table, dict) and isinstance(table.get(key), list):
                yield number, key, kind


def with_ids(parts: Mapping[str, Any], lookup: Lookup) -> dict[str, Any]:
    """The game keeps the ids of a table's group, so that nobody leaves it by taking another name."""
    resolved, problems = dict(parts), list[Problem]()

    def id_of(kind: str, given: object, where: str) -> object:
        try:
            return lookup(kind, given) if isinstance(given, str) else given
        except Refused as refusal:
            problems.append(Problem(where, str(refusal)))
            return None

    for number, key, kind in _groups_in(parts):
        tables = resolved["named_tables"] = list(resolved["named_tables"])
        named = enumerate(tables[number][key][:1_001])
        tables[number] = tables[number] | {key: [id_of(kind, e, f"named_tables.{number}.{key}.{n}") for n, e in named]}
    if problems:
        raise Invalid(problems)
    return resolved
