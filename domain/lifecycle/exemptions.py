"""A moderator can publicly spare a character or a house from the automatic rolls."""

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, record_in
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import CharacterId, DynastyId
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character, Dynasty, house, who


@fact("exemption_set")
class ExemptionSet(Fact, frozen=True):
    exempt: bool
    character: int | None = None
    dynasty: int | None = None

    def apply(self, state: State) -> None:
        if self.character:
            state[Character].edit(self.character, exempt=self.exempt)
        if self.dynasty:
            state[Dynasty].edit(self.dynasty, exempt=self.exempt)

    def tell(self) -> Telling:
        subject = who(self.character) if self.character else house(self.dynasty or 0)
        return (subject, f" is {'now' if self.exempt else 'no longer'} exempt from automatic rolls.")


def exposed_to_fate(state: State) -> list[Character]:
    """The living characters who are not exempt from automatic rolls."""
    spared = {dynasty.id for dynasty in state[Dynasty].where("exempt", True)}
    living = state[Character].where("alive", True)
    return [person for person in living if not person.exempt and person.dynasty not in spared]


def _current_exemption(records: VisibleRecords, given: Input) -> Input:
    """The values that the form opens with. With nobody named it opens unticked, so that a tick counts as an edit."""
    if not (given.get("character") or given.get("dynasty")):
        return {"exempt": False}
    about = record_in(records, Character, given.get("character")) or record_in(records, Dynasty, given.get("dynasty"))
    return {about.KIND: about.id, "exempt": about.exempt} if about else {}


@action("exempt", "moderator")
class Exempt(Ruling):
    """Spare a character or a whole house from the automatic yearly rolls, or end that."""

    EDITS = Edits(_current_exemption)

    character: CharacterId | None = None
    """Give a character or a house."""
    dynasty: DynastyId | None = None
    exempt: bool = True
    """Turn this off to make them roll again."""

    def check(self, state: State, actor: Actor) -> None:
        one = (self.character is None) != (self.dynasty is None)
        require(one, "one_subject", "Name either a character or a house.", "character")

    def decide(self, scene: Scene) -> None:
        scene.record(ExemptionSet(self.exempt, self.character, self.dynasty))
