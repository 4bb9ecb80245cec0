"""The morale test, and what comes of failing it."""

from typing import Annotated, NamedTuple

from domain.core.dice import Modifier, total_of
from domain.core.facts import PROSE, Fact, PlainTelling, Prose, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.backing import backing
from domain.violet_flower.base import record_roll, throw, total
from domain.violet_flower.bearing import load_of
from domain.violet_flower.encounter.field import (
    Band,
    Morale,
    bands_in,
    in_the,
)
from domain.violet_flower.encounter.nerve import CAUSES, could_break, shake
from domain.violet_flower.encounter.turns import press_on
from domain.violet_flower.fighters import Fighter
from domain.violet_flower.module import ExpeditionRules

HOLDS_ON = 7
DISORDER_ON = 2  # on this roll or less
DECISIVE = 3  # modifiers this strong, either way, settle it without dice
_TOLD: dict[Morale, str] = {
    "holds": "held firm",
    "organised_retreat": "broke, and fell back in good order",
    "disorganised_retreat": "broke, and fled in disorder",
}


@fact("field_left")
class FieldLeft(Fact, frozen=True):
    encounter: int
    withdrew: tuple[int, ...]
    surrendered: tuple[int, ...] = ()
    # Empty if the line about the band's broken morale has already reported this.
    who: Annotated[PlainTelling, PROSE] = ()

    def apply(self, state: State) -> None:
        for id in self.withdrew + self.surrendered:
            state[Fighter].edit(id, absent="withdrawn" if id in self.withdrew else "surrendered")

    def tell(self) -> Telling | None:
        return (*in_the(self.encounter), *self.who, " withdrew.") if self.who else None


@fact("morale_tested")
class MoraleTested(Fact, frozen=True):
    who: Annotated[PlainTelling, PROSE]
    morale: Morale
    band: int | None = None
    encounter: int | None = None
    roll: int | None = None
    # The modifiers that made dice needless, if any did.
    settled_by: tuple[Prose, ...] = ()

    def apply(self, state: State) -> None:
        if self.band:
            state[Band].edit(self.band, morale=self.morale, shaken=())

    def tell(self) -> Telling:
        why = f", with no roll ({'; '.join(self.settled_by)})" if self.settled_by else ""
        return (*in_the(self.encounter), *self.who, f" {_TOLD[self.morale]}{why}.")


class MoraleTest(NamedTuple):
    band: Band | None
    # In place of a band: the name of a group that is in no encounter.
    group: str = ""
    discretion: tuple[Modifier, ...] = ()
    # The same modifiers in words, for when they make dice needless.
    factors: tuple[str, ...] = ()
    label: str = "morale"

    def take(self, scene: Scene) -> None:
        band, net = self.band, total_of(self.discretion)
        who = band.called if band else (self.group,)
        id, encounter = (band.id, band.encounter) if band else (None, None)
        if abs(net) >= DECISIVE:
            morale: Morale = "holds" if net > 0 else "organised_retreat"
            scene.record(MoraleTested(who, morale, id, encounter, settled_by=self.factors))
        else:
            morale, roll = self._roll(scene, band)
            scene.record(MoraleTested(who, morale, id, encounter, roll))
        if band:
            if morale != "holds":
                _break(scene, band, in_disorder=morale == "disorganised_retreat")
            press_on(scene, band.encounter)

    def _roll(self, scene: Scene, band: Band | None) -> tuple[Morale, int]:
        dice = throw(scene, self.label, 2)
        hero = band.hero if band else None
        modifiers = self.discretion + backing(scene.state, hero, "morale") + scene.added(dice[0])
        score = total(dice, modifiers)
        morale: Morale = "holds" if score >= HOLDS_ON else "organised_retreat"
        if score <= DISORDER_ON:
            morale = "disorganised_retreat"
        rows = [f"{band.label if band else self.group} holds on {HOLDS_ON} or more"]
        rows += [f"Shaken: {CAUSES[trigger]}" for trigger in (band.shaken if band else ())]
        return morale, record_roll(
            scene, "morale", hero, dice, morale, *rows, modifiers=modifiers, total=score, needs=HOLDS_ON
        )


def _break(scene: Scene, band: Band, in_disorder: bool) -> None:
    """In a rout, the prone and the heavily laden are the ones left behind."""
    state, running = scene.state, could_break(scene.state, band)
    slow = (each for each in running if each.prone or load_of(ExpeditionRules.of(state), each).burden != "unencumbered")
    caught = tuple(each.id for each in slow) if in_disorder else ()
    scene.record(FieldLeft(band.encounter, tuple(each.id for each in running if each.id not in caught), caught))
    for other in bands_in(state, band.encounter):
        if other.id != band.id and not other.opposes(band):
            shake(scene, other, "friends_broke")
