"""Taking in a position. Each row builds on those before it, so it is checked by trying it on a copy of the game."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import Field, create_model

from domain.core.actions import Action, action
from domain.core.actors import HOST, Actor
from domain.core.history import PastAction
from domain.core.records import RECORDS, SecretRecord
from domain.core.refusals import Invalid, Problem, Refused, require
from domain.core.scene import Scene
from domain.core.sheets import Differs, PositionRow
from domain.core.state import State
from domain.dynasty.intake import Intake
from domain.dynasty.newcomers import Newcomer, Review
from domain.dynasty.people import Dynasty
from domain.dynasty.roster import LINKS, MAX_PEOPLE, hand_to_its_player, seat_by_seniority, take_in
from domain.world_import.sheets import SHEETS

_PARTS: dict[str, Any] = {"people": Newcomer, **SHEETS}
_FIELDS: dict[str, Any] = {part: (list[row], Field([], max_length=MAX_PEOPLE)) for part, row in _PARTS.items()}  # type: ignore[valid-type]
# An action with a list of rows for the people, and one for each sheet.
_Rows: Any = create_model("Rows", __base__=Action, **_FIELDS)


class RowFault(NamedTuple):
    part: str
    row: int
    field: str
    message: str
    fatal: bool
    code: str = ""


class Trial(NamedTuple):
    faults: list[RowFault]
    # Its state is the copy, with all that could be entered.
    intake: Intake


@action("import_position", "moderator", label="Import a file")
class ImportPosition(_Rows):  # type: ignore[misc]
    """Add a running game's people, houses, lands, titles, purses, items and ties, all or none, as a workbook does."""

    FORMLESS = True
    LABELS = {
        "sons_names": "Names for sons",
        "sons_names[]": "Name",
        "daughters_names": "Names for daughters",
        "daughters_names[]": "Name",
    }

    def input(self) -> dict[str, Any]:
        return dict(self.model_dump(mode="json", exclude_defaults=True))

    def check(self, state: State, actor: Actor) -> None:
        faults, intake = self.trial(state)
        if problems := [Problem(f"{f.part}.{f.row}.{f.field}", f.message) for f in faults if f.fatal]:
            raise Invalid(problems)
        require(intake.scene.events, "no_change", "Everything listed is already here.")

    def decide(self, scene: Scene) -> None:
        faults = list(self._enter(Intake(scene), self.people))
        assert not any(fault.fatal for fault in faults)

    def trial(self, state: State) -> Trial:
        faults = [RowFault("people", *finding) for finding in Review(state, self.people).findings()]
        people = self.people
        if any(fault.fatal for fault in faults):  # without their links they can still be named by the other rows
            unlinked: dict[str, object] = dict.fromkeys(LINKS) | {"spouses": [], "divorced": []}
            people = list({person.ref: person.model_copy(update=unlinked) for person in people}.values())
        intake = Intake(Scene(_public_copy(state), HOST, 1, 1))
        return Trial([*faults, *self._enter(intake, people)], intake)

    def _enter(self, intake: Intake, people: list[Newcomer]) -> Iterator[RowFault]:
        intake.ids |= take_in(intake.scene, people)
        listed = {house.name.casefold() for house in self.houses}
        for dynasty in filter(intake.is_new, intake.state[Dynasty]):
            if dynasty.name.casefold() not in listed:
                seat_by_seniority(intake.scene, dynasty.id)
                hand_to_its_player(intake.scene, dynasty.id)
        for part in SHEETS:
            for row, entry in enumerate(getattr(self, part)):
                try:
                    _require_in_play(intake.state, entry)
                    entry.enter(intake)
                except Refused as refusal:
                    fatal = not isinstance(refusal, Differs)
                    yield RowFault(part, row, refusal.problems[0].where, str(refusal), fatal, refusal.code)


def _require_in_play(state: State, entry: PositionRow) -> None:
    if entry.MODULE:
        message = f"This campaign does not play with that. A moderator can switch on the rule {entry.MODULE.name}."
        require(entry.in_play(state.rules), "game_off", message, next(iter(entry.columns())))


def _public_copy(state: State) -> State:
    copy = State()
    copy.engine = state.engine
    for kind in RECORDS.values():
        for record in () if issubclass(kind, SecretRecord) else state[kind]:
            copy[kind].put(record)
    copy.journal.clear()
    copy.resume(state.last_ids, [PastAction(1, None)])
    return copy
