"""Many changes to the almanac as one ruling. It is public, so secret values are set apart from it."""

from typing import Annotated, Any

from pydantic import Field

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.custom_fields.own_fields import OwnField
from domain.dynasty.marriage import part_the_dead
from domain.dynasty.people import Character, who
from domain.dynasty.roster import MAX_PEOPLE
from domain.world_import.edits import STAGES, Edit, Means, Stage, beyond_reach

# A change may be allowed only after another row's, as when a father and his son are both made older.
ATTEMPTS = 3


@fact("edit_passed_over")
class EditPassedOver(Fact, frozen=True):
    # None for someone whom a correction has taken out of the story.
    character: int | None
    # Empty for the whole row.
    cell: str
    why: Prose

    def tell(self) -> Telling:
        return (
            "The update left out a change to ",
            who(self.character) if self.character else "someone",
            f". {self.why}",
        )


@action("update_almanac", "moderator")
class UpdateAlmanac(Ruling):
    """Change many characters at once. Each change follows its usual rules, and one that they refuse is left out."""

    FORMLESS = True

    edits: Annotated[list[Edit], Field(min_length=1, max_length=MAX_PEOPLE)]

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
        fresh = any(not edit.is_stale(state) for edit in self.edits)
        require(fresh, "no_change", "Every one of these rows has changed since, or the update is made already.")

    def decide(self, scene: Scene) -> None:
        state, wanted = scene.state, dict[int, dict[str, Any]]()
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

    def _take(self, scene: Scene, stage: Stage, id: int, wanted: dict[str, Any]) -> list[EditPassedOver]:
        refused = []
        for means in stage(scene.state, scene.state[Character][id], wanted):
            try:
                step = means.action.parse(self._input_for(means, id))
                step.admit(scene.state, scene.actor)
            except Refused as refusal:
                why = " ".join(problem.what for problem in refusal.problems) or str(refusal)
                refused.append(EditPassedOver(id, means.cell, why))
            else:
                step.decide(scene)
        return refused

    def _input_for(self, means: Means, id: int) -> dict[str, Any]:
        usual = {"character": id, "reason": self.reason}
        return {name: value for name, value in usual.items() if name in means.action.model_fields} | means.input
