"""Many changes to the almanac as one ruling. It is public, so secret values are set apart from it."""

from typing import Annotated, Any

from pydantic import Field

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.sheets import Cells, KeyedRows, folded
from domain.core.state import State
from domain.custom_fields.own_fields import OwnField
from domain.dynasty.marriage import part_the_dead
from domain.dynasty.people import Character, who
from domain.dynasty.roster import MAX_PEOPLE
from domain.world_import.edits import STAGES, Edit, Means, RowEdit, Stage, beyond_reach
from domain.world_import.sheets import SHEETS

# A change may be allowed only after another row's, as when a father and his son are both made older.
ATTEMPTS = 3


@fact("edit_passed_over")
class EditPassedOver(Fact, frozen=True):
    # None for someone whom a correction has taken out of the story.
    character: int | None
    # Empty for the whole row.
    cell: str
    why: Prose
    # For a sheet other than the people's: the index in the ruling's `rows`.
    row: int | None = None

    def tell(self) -> Telling:
        if self.row is not None:
            return (f"The update left out a change to a row. {self.why}",)
        return (
            "The update left out a change to ",
            who(self.character) if self.character else "someone",
            f". {self.why}",
        )


@action("update_almanac", "moderator")
class UpdateAlmanac(Ruling):
    """Change many rows at once. Each change follows its usual rules, and one that they refuse is left out."""

    FORMLESS = True

    edits: Annotated[list[Edit], Field(max_length=MAX_PEOPLE)] = []
    """The changes to characters, one entry for each."""
    rows: Annotated[list[RowEdit], Field(max_length=MAX_PEOPLE)] = []
    """Changes to the other sheets of a workbook. They are made after those to the characters."""

    def input(self) -> dict[str, Any]:
        """A cell that is not given differs from an empty one."""
        return self.model_dump(mode="json", exclude_unset=True)

    def admit(self, state: State, actor: Actor) -> None:
        """A correction may unmake one of its people, and the other rows must not fall with that one."""
        if not state.replaying:
            super().admit(state, actor)

    def check(self, state: State, actor: Actor) -> None:
        once = len({edit.character for edit in self.edits}) == len(self.edits)
        require(once, "twice", "A character has more than one row.", "edits")
        public = {field.id for field in state[OwnField] if field.on == "character" and not field.secret}
        for index, edit in enumerate(self.edits):
            message = "Only public fields of characters can be changed here. Use set_fields for the rest."
            require({*edit.was.fields, *edit.to.fields} <= public, "not_public", message, f"edits.{index}.to.fields")
            cells = edit.to.model_fields_set - {"cause_of_death"}
            guarded = cells and cells <= edit.was.model_fields_set and edit.to.fields.keys() <= edit.was.fields.keys()
            require(guarded, "unguarded", "Say what each changed cell held.", f"edits.{index}.was")
        for index, row in enumerate(self.rows):
            row.require_sound(state, f"rows.{index}")
        once = len({(row.sheet, folded(row.key)) for row in self.rows}) == len(self.rows)
        require(once, "twice", "A row is given more than once.", "rows")
        require(self.edits or self.rows, "no_change", "Give at least one edit.", "edits")
        fresh = any(not edit.is_stale(state) for edit in self.edits) or any(self._as_they_were(state))
        require(fresh, "no_change", "Every one of these rows has changed since, or the update is made already.")

    def decide(self, scene: Scene) -> None:
        state, wanted = scene.state, dict[int, dict[str, Any]]()
        rows = self._as_they_were(state)
        for edit in self.edits:
            person = state[Character].get(edit.character)
            if person is None or edit.is_stale(state):
                scene.record(EditPassedOver(person.id if person else None, "", "The row had changed in play."))
                continue
            wanted[person.id] = edit.to.given()
            for cell, why in beyond_reach(state, person, wanted[person.id]):
                scene.record(EditPassedOver(person.id, cell, why))
        for stage in STAGES:
            refused: dict[int, list[EditPassedOver]] = {id: [] for id in wanted}
            for _ in range(ATTEMPTS):
                refused = {id: left for id in refused if (left := self._take(scene, stage, id, wanted[id]))}
            for passed_over in (each for left in refused.values() for each in left):
                scene.record(passed_over)
            part_the_dead(scene)
        self._change_rows(scene, rows)

    def _change_rows(self, scene: Scene, rows: list[Cells | None]) -> None:
        for index, (edit, row) in enumerate(zip(self.rows, rows, strict=True)):
            if row is None:
                scene.record(EditPassedOver(None, "", "The row had changed in play.", index))
                continue
            for means in edit.means(scene.state, row):
                if why := self._take_one(scene, means, {}):
                    scene.record(EditPassedOver(None, means.cell, why, index))

    def _as_they_were(self, state: State) -> list[Cells | None]:
        """For each of `rows`: the campaign's row, or None if its edited cells no longer hold what they did."""
        sheets = {name: KeyedRows(SHEETS[name], state) for name in {edit.sheet for edit in self.rows}}
        found = ((edit, sheets[edit.sheet].get(edit.key)) for edit in self.rows)
        return [row if row and edit.was.items() <= row.items() else None for edit, row in found]

    def _take(self, scene: Scene, stage: Stage, id: int, wanted: dict[str, Any]) -> list[EditPassedOver]:
        steps = stage(scene.state, scene.state[Character][id], wanted)
        tried = ((means.cell, self._take_one(scene, means, {"character": id})) for means in steps)
        return [EditPassedOver(id, cell, why) for cell, why in tried if why]

    def _take_one(self, scene: Scene, means: Means, about: dict[str, Any]) -> str | None:
        """Make a change, or else say why the rules refuse it."""
        usual = {
            name: value
            for name, value in (about | {"reason": self.reason}).items()
            if name in means.action.model_fields
        }
        try:
            step = means.action.parse(usual | means.input)
            step.admit(scene.state, scene.actor)
        except Refused as refusal:
            return " ".join(problem.what for problem in refusal.problems) or str(refusal)
        step.decide(scene)
        return None
