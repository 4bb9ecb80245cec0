"""What the moderator decides in a fight: who is prone or unaware, and who is hurt or dies outside an attack."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, record_in
from domain.core.facts import PROSE, Fact, PlainTelling, Telling, fact
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.base import listed
from domain.violet_flower.control import require_in_play
from domain.violet_flower.encounter.field import (
    Band,
    BandId,
    encounter_of,
    in_the,
    require_lull,
)
from domain.violet_flower.encounter.turns import press_on
from domain.violet_flower.fighters import Fighter, FighterId, called
from domain.violet_flower.wounds import FighterHealed, kill, wound


@fact("fighters_marked")
class FightersMarked(Fact, frozen=True):
    encounter: int
    fighters: tuple[int, ...]
    who: Annotated[PlainTelling, PROSE]
    marks: dict[str, bool]

    def apply(self, state: State) -> None:
        for id in self.fighters:
            state[Fighter].edit(id, **self.marks)

    def tell(self) -> Telling:
        marks = listed([mark if so else f"no longer {mark}" for mark, so in self.marks.items()])
        return (*in_the(self.encounter), *self.who, f", {marks}.")


def _current_marks(records: VisibleRecords, given: Input) -> Input:
    """The values that the form opens with.

    For a band, prone or unaware is filled in only if all of its members agree.
    """
    about = record_in(records, Fighter, given.get("fighter")) or record_in(records, Band, given.get("band"))
    if about is None:
        return {}
    ids = about.members if isinstance(about, Band) else [about.id]
    fighters = [fighter for id in ids if (fighter := records.get(Fighter, id))]
    found = {mark: {getattr(each, mark) for each in fighters} for mark in ("prone", "unaware")}
    return {about.KIND: about.id} | {mark: values.pop() for mark, values in found.items() if len(values) == 1}


@action("mark_fighters", "moderator")
class MarkFighters(Action):
    """Mark a fighter, or a whole band, as prone or unaware, or as no longer so.

    A fighter stops being unaware when they attack or are attacked.
    """

    EDITS = Edits(_current_marks, partial=True)

    fighter: FighterId | None = None
    band: BandId | None = None
    """Give this instead of a fighter to mark all of its members."""
    prone: bool | None = None
    """Every melee attack hits them."""
    unaware: bool | None = None
    """They can be slain outright, until they attack or are attacked."""

    def check(self, state: State, actor: Actor) -> None:
        require(bool(self.fighter) != bool(self.band), "one_subject", "Name a fighter or a band.", "fighter")
        message = "Say whether they are prone, whether they are unaware, or both."
        require((self.prone, self.unaware) != (None, None), "nothing", message, "prone")
        if one := state[Fighter].get(self.fighter):
            require(one.band and one.remains, "no_encounter", f"{one.name} is in no encounter.", "fighter")

    def decide(self, scene: Scene) -> None:
        one = scene.state[Fighter].get(self.fighter)
        band = scene.state[Band][(one.band if one else self.band) or 0]
        marks = self.model_dump(include={"prone", "unaware"}, exclude_none=True)
        ids, who = ((one.id,), (called(one),)) if one else (band.members, band.called)
        scene.record(FightersMarked(band.encounter, ids, who, marks))


class _Fate(Ruling):
    fighter: FighterId

    def check(self, state: State, actor: Actor) -> None:
        require_lull(state, require_in_play(state, self.fighter, "fighter"))

    def decide(self, scene: Scene) -> None:
        fighter = scene.state[Fighter][self.fighter]
        self.befall(scene, fighter)
        if encounter := encounter_of(scene.state, fighter):
            press_on(scene, encounter.id)

    def befall(self, scene: Scene, fighter: Fighter) -> None:
        raise NotImplementedError


@action("slay_unaware", "moderator")
class SlayUnaware(_Fate):
    """Kill an unaware mortal outright, when the attacker had the time to make sure of it."""

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        victim = state[Fighter][self.fighter]
        require(victim.unaware, "aware", f"{victim.name} is not marked as unaware. Mark them first.", "fighter")

    def befall(self, scene: Scene, fighter: Fighter) -> None:
        kill(scene, fighter, "unawares")


@action("adjust_hit_points", "moderator")
class AdjustHitPoints(_Fate):
    """Wound or heal someone for a cause that no attack covers, such as a fall or a Guidestone's power.

    Outside a fight, a hero at 0 hit points is stable unless you make the wound fatal.
    """

    change: Annotated[int, Field(ge=-1_000, le=1_000)]
    """Negative for a wound."""
    fatal: bool = False
    """A hero whom this leaves at 0 dies at once, beyond help."""

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        fighter = state[Fighter][self.fighter]
        changes = self.change < 0 or (self.change and fighter.hit_points < fighter.max_hit_points)
        require(changes, "no_change", f"That would change nothing for {fighter.name}.", "change")

    def befall(self, scene: Scene, fighter: Fighter) -> None:
        if self.change > 0:
            scene.record(FighterHealed(fighter.id, min(self.change, fighter.max_hit_points - fighter.hit_points)))
        elif self.fatal and -self.change >= fighter.hit_points:
            kill(scene, fighter, "of wounds")
        else:
            wound(scene, fighter.id, -self.change, "of wounds")
