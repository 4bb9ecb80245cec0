"""A tourney's record.

The prize leaves the host's purse at the announcement, so that the champion is sure to be paid.
"""

from typing import Annotated, Literal

from msgspec import Struct

from domain.core.actions import Action
from domain.core.facts import Amount, Fact, Mention, Telling, fact
from domain.core.fields import Ref
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import players_behind
from domain.dynasty.people import Character, who
from domain.dynasty.players import changed_player
from domain.realm.inheritance import Estate
from domain.realm.treasury import UNCLAIMED, Payment
from domain.tourneys.module import Contest

TourneyId = Annotated[int, Ref("tourney")]
Slot = int | None


class Bout(Struct, frozen=True):
    """One bout of a tourney. If it has no rolls and no contest, it was a bye or a walkover."""

    pair: tuple[Slot, Slot]
    winner: Slot
    rolls: tuple[int, ...] = ()
    totals: tuple[int, ...] = ()
    # The record of its rounds, if it was fought as one of the game's own contests.
    contest: int | None = None


@record("tourney", watched=(), tally=True)
class Tourney(Record, frozen=True):
    name: str
    host: int
    prize: int
    contest: str
    # The rules for this kind of tourney, as they were when it was announced.
    terms: Contest
    year: int
    status: Literal["open", "running", "over", "cancelled"] = "open"
    entrants: tuple[int, ...] = ()
    # The first round's places, in pairs. An empty one gives the other a bye.
    slots: tuple[Slot, ...] = ()
    bouts: tuple[Bout, ...] = ()
    champion: Slot = None
    # Those who withdrew after the draw. Each gives a walkover.
    withdrawn: tuple[int, ...] = ()
    # Its bouts are a contest that could kill when it was announced.
    contest_kills: bool = False

    @property
    def deadly(self) -> bool:
        return self.contest_kills if self.terms.bouts else bool(self.terms.deadly)

    @property
    def live(self) -> bool:
        return self.status in ("open", "running")

    @property
    def rounds(self) -> int:
        return max(len(self.slots).bit_length() - 1, 0)

    @property
    def columns(self) -> list[tuple[Slot, ...]]:
        """The entrants in each round so far, from the first round to the champion."""
        columns, bouts = [self.slots], self.bouts
        while 1 <= (count := len(columns[-1]) // 2) <= len(bouts):
            columns.append(tuple(bout.winner for bout in bouts[:count]))
            bouts = bouts[count:]
        return columns

    @property
    def contenders(self) -> tuple[int, ...]:
        """Those who have been neither beaten nor withdrawn."""
        standing = self.columns[-1] if self.slots else self.entrants
        return tuple(id for id in standing if id and id not in self.withdrawn)

    @property
    def last_year(self) -> int:
        """If it is not over when this year ends, the turn finishes it."""
        return self.year + 1

    @property
    def owner(self) -> int:
        return self.host

    @property
    def still_open(self) -> bool:
        return self.live


def tourney(id: int) -> Mention:
    return Mention(Tourney.KIND, id)


def names_own_tourney(state: State, action: Action, member: int) -> bool:
    """Whether the action names a tourney that the member hosts or has entered.

    Any bout affects whom the others meet.
    """
    named = filter(None, (state[Tourney].get(named.id) for named in action.named if named.kind == Tourney.KIND))
    return any(member in players_behind(state, id) for held in named for id in (held.host, *held.entrants))


def can_appear(person: Character) -> bool:
    return person.alive and person.captor is None


def round_name(number: int, rounds: int) -> str:
    return {0: "the final", 1: "a semi-final", 2: "a quarter-final"}.get(rounds - number, f"round {number}")


@fact("tourney_announced")
class TourneyAnnounced(Fact, frozen=True):
    tourney: Tourney

    def apply(self, state: State) -> None:
        state[Tourney].put(self.tourney)

    def tell(self) -> Telling:
        held = self.tourney
        prize = (", for a prize of ", Amount(held.prize)) if held.prize else ()
        deadly = " Its bouts can kill." if held.deadly else ""
        return (who(held.host), " announced ", tourney(held.id), f" ({held.contest})", *prize, f".{deadly}")


@fact("prize_moved")
class PrizeMoved(Payment, frozen=True):
    tourney: int


@fact("tourney_entered")
class TourneyEntered(Fact, frozen=True):
    tourney: int
    character: int
    withdrawn: bool = False

    def apply(self, state: State) -> None:
        held = state[Tourney][self.tourney]
        if held.status == "running":
            state[Tourney].edit(held.id, withdrawn=(*held.withdrawn, self.character))
            return
        others = tuple(id for id in held.entrants if id != self.character)
        state[Tourney].edit(self.tourney, entrants=others if self.withdrawn else (*others, self.character))

    def tell(self) -> Telling:
        return (who(self.character), " withdrew from " if self.withdrawn else " entered ", tourney(self.tourney), ".")


@fact("bracket_drawn")
class BracketDrawn(Fact, frozen=True):
    tourney: int
    slots: tuple[Slot, ...]
    roll: int

    def apply(self, state: State) -> None:
        state[Tourney].edit(self.tourney, slots=self.slots, status="running")

    def tell(self) -> Telling:
        return ("The lots of ", tourney(self.tourney), f" were drawn, for {len(list(filter(None, self.slots)))}.")


@fact("bout_fought")
class BoutFought(Fact, frozen=True):
    tourney: int
    number: int
    rounds: int
    bout: Bout
    roll: int | None = None

    def apply(self, state: State) -> None:
        state[Tourney].edit(self.tourney, bouts=(*state[Tourney][self.tourney].bouts, self.bout))

    def tell(self) -> Telling | None:
        winner, (one, other) = self.bout.winner, self.bout.pair
        if not (winner and one and other):
            return None
        where = (f" in {round_name(self.number, self.rounds)} of ", tourney(self.tourney))
        loser, totals = who(other if winner == one else one), sorted(self.bout.totals)
        if self.bout.contest:
            return (who(winner), " beat ", loser, *where, ".")
        if not totals:
            return (who(winner), " went through", *where, ", as ", loser, " could not appear.")
        score = f", by {totals[1]} to {totals[0]}." if totals[0] != totals[1] else f", by lot at {totals[0]} each."
        return (who(winner), " beat ", loser, *where, score)


@fact("tourney_ended")
class TourneyEnded(Fact, frozen=True):
    tourney: int
    champion: Slot
    prize: int

    def apply(self, state: State) -> None:
        status = "over" if self.champion else "cancelled"
        state[Tourney].edit(self.tourney, champion=self.champion, status=status, year=state.year)

    def tell(self) -> Telling:
        if not self.champion:
            return (tourney(self.tourney), " ended with no champion.")
        prize = (", and ", Amount(self.prize)) if self.prize else ()
        return (who(self.champion), " won ", tourney(self.tourney), *prize, ".")


@fact("tourney_passed")
class TourneyPassed(Fact, frozen=True):
    tourney: int
    host: int

    def apply(self, state: State) -> None:
        state[Tourney].edit(self.tourney, host=self.host)

    def tell(self) -> Telling:
        return (who(self.host), " is now the host of ", tourney(self.tourney), ".")


def end_tourney(scene: Scene, held: Tourney, champion: Slot) -> None:
    """Ends a tourney. If it has no champion, the prize is returned."""
    ended = scene.record(TourneyEnded(held.id, champion, held.prize))
    payee = champion or (held.host if scene.state[Character][held.host].alive else UNCLAIMED)
    if held.prize:
        reason = f"The prize of {held.name}{'' if champion else ', returned'}"
        scene.record(PrizeMoved(None, payee, held.prize, reason, held.id), ended)


def tourneys_hosted(estate: Estate) -> None:
    for held in estate.scene.state[Tourney].where("host", estate.dead.id):
        if held.live and not estate.dead.alive and (heir := estate.heir()):
            estate.scene.record(TourneyPassed(held.id, heir), estate.death)


def withdraw_tourney_entries_of_former_players(scene: Scene) -> None:
    """Withdraws entrants who have changed player, since the new player never agreed to the risk of death."""
    state = scene.state
    changed = changed_player(state) if state.engine >= 3 and state[Tourney] else set()
    for held in state[Tourney].where("live", True) if changed else ():
        for id in held.contenders if held.deadly else ():
            if id in changed:
                scene.record(TourneyEntered(held.id, id, withdrawn=True))
