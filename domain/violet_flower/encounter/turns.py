"""One turn of a round: its orders, and what happens once all of them have been given."""

from typing import Annotated

from domain.core.facts import PROSE, Fact, PlainTelling, Telling, fact
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.base import counted
from domain.violet_flower.encounter.field import TURNS, Band, Blow, Encounter, Strike, Turn, awaited, bands_in, in_the
from domain.violet_flower.encounter.nerve import update_statistics
from domain.violet_flower.encounter.strikes import strike_home
from domain.violet_flower.fighters import Fighter


@record("volley")
class Volley(Record, frozen=True):
    """The attacks of one turn, kept so that each can be found and disputed later."""

    encounter: int
    round: int
    blows: tuple[Blow, ...]

    @property
    def owner(self) -> int:
        return self.encounter


@fact("orders_given")
class OrdersGiven(Fact, frozen=True):
    encounter: int
    band: int
    who: Annotated[PlainTelling, PROSE]
    strikes: tuple[Strike, ...] = ()
    # What they did in place of attacking.
    doing: str | None = None

    def apply(self, state: State) -> None:
        state[Band].edit(self.band, ordered=True)
        state[Encounter].edit(self.encounter, strikes=state[Encounter][self.encounter].strikes + self.strikes)
        for id in {strike.attacker for strike in self.strikes}:
            state[Fighter].edit(id, unaware=False)

    def tell(self) -> Telling | None:
        return (*in_the(self.encounter), *self.who, f" made no attack: “{self.doing}”") if self.doing else None


@fact("attacks_tallied")
class AttacksTallied(Fact, frozen=True):
    encounter: int
    who: Annotated[PlainTelling, PROSE]
    attacks: int
    hits: int
    damage: int
    felled: int
    roll: int | None

    def tell(self) -> Telling:
        if not self.attacks:
            return (*in_the(self.encounter), *self.who, " made no attack, because their targets had already fallen.")
        result = f"{self.hits} hit, for {self.damage} damage" if self.hits else "none hit"
        felled = f", and {self.felled} fell" if self.felled else ""
        return (*in_the(self.encounter), *self.who, f" made {counted(self.attacks, 'attack')}: {result}{felled}.")


@fact("encounter_turn_ended")
class TurnEnded(Fact, frozen=True):
    encounter: int
    next: Turn | None

    def apply(self, state: State) -> None:
        was = state[Encounter][self.encounter]
        state[Encounter].edit(was.id, turn=self.next, strikes=(), last_strikes=was.strikes or was.last_strikes)
        if was.strikes:
            blows = tuple(strike.between(state[Fighter].rows) for strike in was.strikes)
            state[Volley].put(Volley(state[Volley].fresh_id, was.id, was.round, blows))


def press_on(scene: Scene, id: int) -> None:
    """Carry the round as far as it can go without another order or answer."""
    state = scene.state
    while (turn := state[Encounter][id].turn) and not awaited(state, id):
        strike_home(scene, id)
        strikes = state[Encounter][id].strikes
        if any(strike.state == "held" for strike in strikes):
            return
        for band in bands_in(state, id):
            _tally(scene, band, [each for each in strikes if each.attacker in band.members])
        scene.record(TurnEnded(id, next(iter(TURNS[TURNS.index(turn) + 1 :]), None)))
    update_statistics(scene, id)


def _tally(scene: Scene, band: Band, strikes: list[Strike]) -> None:
    if made := [strike for strike in strikes if strike.state != "needless"]:
        hits, felled = sum(each.state != "missed" for each in made), sum(each.state == "felled" for each in made)
        damage = sum(strike.damage for strike in made)
        scene.record(AttacksTallied(band.encounter, band.called, len(made), hits, damage, felled, made[0].roll))
    elif strikes and scene.state.engine >= 3 and any(scene.state[Fighter][each.attacker].stands for each in strikes):
        scene.record(AttacksTallied(band.encounter, band.called, 0, 0, 0, 0, None))


def close_turn(scene: Scene, id: int) -> None:
    """Ends the turn. Bands that have given no order do nothing in it."""
    for band in awaited(scene.state, id):
        scene.record(OrdersGiven(id, band.id, band.called))
    press_on(scene, id)
