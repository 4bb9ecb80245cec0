"""What makes a band test morale. Reasons that arise at the same time share one roll."""

from typing import Annotated

from domain.core.facts import PROSE, Fact, PlainTelling, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.base import listed
from domain.violet_flower.encounter.field import Band, Trigger, bands_in, in_the, standing
from domain.violet_flower.fighters import Fighter

CAUSES: dict[Trigger, str] = {
    "half_strength": "down to half strength",
    "quarter_strength": "down to a quarter of its strength",
    "leader_lost": "its leader lost",
    "ambushed": "ambushed",
    "horror": "faced with a horror",
    "friends_broke": "its friends seen to break",
}


@fact("band_shaken")
class BandShaken(Fact, frozen=True):
    band: int
    encounter: int
    who: Annotated[PlainTelling, PROSE]
    triggers: tuple[Trigger, ...]

    def apply(self, state: State) -> None:
        was = state[Band][self.band]
        shaken, suffered = (tuple(dict.fromkeys(old + self.triggers)) for old in (was.shaken, was.suffered))
        state[Band].edit(self.band, shaken=shaken, suffered=suffered)

    def tell(self) -> Telling:
        causes = listed([CAUSES[trigger] for trigger in self.triggers])
        return (*in_the(self.encounter), *self.who, f" must test morale: {causes}.")


@fact("morale_lapsed")
class MoraleLapsed(Fact, frozen=True):
    """Nobody is left to take the test that was due."""

    band: int

    def apply(self, state: State) -> None:
        state[Band].edit(self.band, shaken=())


def could_break(state: State, band: Band) -> list[Fighter]:
    """The members of a band who can be routed. Heroes cannot, because their players decide whether they run."""
    return [member for member in standing(state, band) if member.role != "hero"]


def shake(scene: Scene, band: Band, *triggers: Trigger) -> None:
    if triggers and could_break(scene.state, band):
        scene.record(BandShaken(band.id, band.encounter, band.called, triggers))


def update_statistics(scene: Scene, encounter: int) -> None:
    """Calls for the morale tests that each band's losses now require. Each reason causes only one test in a fight."""
    state = scene.state
    for band in bands_in(state, encounter):
        left, leader = sum(member.fights for member in standing(state, band)), state[Fighter].get(band.leader)
        met: dict[Trigger, bool] = {
            "half_strength": 2 * left <= band.strength and left < band.strength,
            "quarter_strength": 4 * left <= band.strength and left < band.strength,
            "leader_lost": leader is not None and (not leader.remains or leader.absent is not None),
        }
        shake(scene, band, *(trigger for trigger, so in met.items() if so and trigger not in band.suffered))
        if band.shaken and not could_break(state, band):
            scene.record(MoraleLapsed(band.id))
