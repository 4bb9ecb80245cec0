"""Taking in a position. Each row builds on those before it, so it is checked by trying it on a copy of the game."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import HOST, Actor
from domain.core.history import PastAction
from domain.core.records import RECORDS, SecretRecord
from domain.core.refusals import Invalid, Problem, Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.custom_fields.sheets import FieldEntry, ValueEntry
from domain.dynasty.intake import Differs, Intake
from domain.dynasty.newcomers import Newcomer, Review
from domain.dynasty.people import Dynasty
from domain.dynasty.roster import LINKS, MAX_PEOPLE, hand_to_its_player, seat_by_seniority, take_in
from domain.realm.sheets import BalanceEntry, CaptiveEntry, GameEntry, GrantEntry, ItemEntry, TerritoryEntry
from domain.ties.sheets import BetrothalEntry, WardEntry
from domain.titles.sheets import FealtyEntry, PastHolderEntry, TitleEntry
from domain.war.battle_sheets import BattleEntry, BattleModifierEntry, WoundEntry
from domain.war.sheets import ArmyEntry, LevyEntry, PlaceEntry, RouteEntry, SiegeEntry, WarEntry
from domain.world_import.houses import HouseEntry, MarriageEntry

T = TypeVar("T")
Rows = Annotated[list[T], Field(max_length=MAX_PEOPLE)]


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


@action("import_position", "moderator")
class ImportPosition(Action):
    """Add a running game's people, houses, lands, titles, purses, items and ties, all or none, as a workbook does."""

    FORMLESS = True
    LABELS = {
        "sons_names": "Names for sons",
        "sons_names[]": "Name",
        "daughters_names": "Names for daughters",
        "daughters_names[]": "Name",
    }

    # The sheets are entered in this order. Old logs depend on it, so never reorder them.
    people: Rows[Newcomer] = []
    game: Rows[GameEntry] = []
    houses: Rows[HouseEntry] = []
    marriages: Rows[MarriageEntry] = []
    territories: Rows[TerritoryEntry] = []
    grants: Rows[GrantEntry] = []
    titles: Rows[TitleEntry] = []
    past_holders: Rows[PastHolderEntry] = []
    fealty: Rows[FealtyEntry] = []
    balances: Rows[BalanceEntry] = []
    items: Rows[ItemEntry] = []
    captives: Rows[CaptiveEntry] = []
    betrothals: Rows[BetrothalEntry] = []
    wards: Rows[WardEntry] = []
    places: Rows[PlaceEntry] = []
    routes: Rows[RouteEntry] = []
    levies: Rows[LevyEntry] = []
    wars: Rows[WarEntry] = []
    wounds: Rows[WoundEntry] = []
    armies: Rows[ArmyEntry] = []
    sieges: Rows[SiegeEntry] = []
    battles: Rows[BattleEntry] = []
    battle_modifiers: Rows[BattleModifierEntry] = []
    fields: Rows[FieldEntry] = []
    values: Rows[ValueEntry] = []

    def input(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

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
        for part in PARTS:
            for row, entry in enumerate(getattr(self, part)):
                try:
                    entry.enter(intake)
                except Refused as refusal:
                    fatal = not isinstance(refusal, Differs)
                    yield RowFault(part, row, refusal.problems[0].where, str(refusal), fatal, refusal.code)


PARTS = tuple(name for name in ImportPosition.model_fields if name not in ("people", *Action.model_fields))


def _public_copy(state: State) -> State:
    copy = State()
    copy.engine = state.engine
    for kind in RECORDS.values():
        for record in () if issubclass(kind, SecretRecord) else state[kind]:
            copy[kind].put(record)
    copy.journal.clear()
    copy.resume(state.last_ids, [PastAction(1, None)])
    return copy
