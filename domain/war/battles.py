"""A battle's record, from the meeting of its armies to its end. Side 0 attacks, and side 1 defends."""

from typing import Annotated, Literal

from msgspec import Struct

from domain.core.dice import Modifier
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import Ref
from domain.core.records import Key, Record, record
from domain.core.state import State
from domain.dynasty.people import who
from domain.realm.territories import land
from domain.war.armies import Army, warriors

BattleId = Annotated[int, Ref("battle")]
Side = Literal["attackers", "defenders"]
SIDES: tuple[Side, Side] = ("attackers", "defenders")
Ending = Literal["retreat", "rout", "destroyed"]
Pair = tuple[int, int]


class Force(Struct, frozen=True):
    """One side of a battle. Its first army leads it and makes its decisions."""

    armies: tuple[int, ...]
    lords: tuple[int, ...]
    commander: int | None
    size: int
    # Added to every round's roll: the commander's skill and the ground.
    modifiers: tuple[Modifier, ...] = ()
    # Added to the chance of an ambush, and to the die for a retreat.
    ambush: tuple[Modifier, ...] = ()
    retreat: tuple[Modifier, ...] = ()

    @property
    def leader(self) -> int:
        return self.commander or self.lords[0]


class Terms(Struct, frozen=True):
    """Each side's modifiers from rulings and from murdered leaders, and which side may try an ambush."""

    ruled: tuple[tuple[Modifier, ...], tuple[Modifier, ...]] = ((), ())
    shaken: tuple[tuple[Modifier, ...], tuple[Modifier, ...]] = ((), ())
    ambusher: int | None = 1
    murdered: tuple[int, ...] = ()


class Round(Struct, frozen=True):
    rolls: Pair
    totals: Pair
    losses: Pair
    # The nerve that each side has left after this round.
    nerve: Pair
    overruled: bool = False


@record("battle", watched=("forces", "cover", "terms"))
class Battle(Record, frozen=True):
    name: str
    war: int
    place: int
    year: int
    # The side of the war that attacks.
    attacking: int
    forces: tuple[Force, Force]
    # The chance in twenty of an ambush on this ground.
    cover: int
    terms: Terms = Terms()
    status: Literal["waiting", "fought", "averted"] = "waiting"
    # The side whose player has agreed to fight.
    ready: int | None = None
    ambushed: bool = False
    rounds: tuple[Round, ...] = ()
    winner: int | None = None
    ending: Ending | None = None
    losses: Pair = (0, 0)
    # The action that fought it.
    action: int | None = None
    # A moderator keeps it from being fought when time moves on.
    held: bool = False

    @property
    def owner(self) -> int:
        return self.war

    @property
    def identity(self) -> int:
        return self.place

    @property
    def ties_down(self) -> tuple[Key, ...]:
        return tuple((Army.KIND, id) for force in self.forces for id in force.armies)

    @property
    def waits_at(self) -> int | None:
        return self.place if self.status == "waiting" else None

    def modifiers(self, side: int) -> tuple[Modifier, ...]:
        return self.forces[side].modifiers + self.terms.shaken[side] + self.terms.ruled[side]


def battle(id: int) -> Mention:
    return Mention(Battle.KIND, id)


def waiting(state: State) -> list[Battle]:
    return state[Battle].where("status", "waiting")


def battle_of(state: State, army: Army) -> Battle | None:
    here = state[Battle].where("waits_at", army.place)
    return next((fight for fight in here if any(army.id in force.armies for force in fight.forces)), None)


@fact("armies_met")
class ArmiesMet(Fact, frozen=True):
    battle: Battle

    def apply(self, state: State) -> None:
        state[Battle].put(self.battle)

    def tell(self) -> Telling:
        fight, (one, other) = self.battle, self.battle.forces
        met = (
            who(one.lords[0]),
            f", with {one.size:,}, came upon ",
            who(other.lords[0]),
            f", with {other.size:,}, in ",
        )
        return (*met, land(fight.place), ". The ", battle(fight.id), " waits to be fought.")


@fact("force_brushed_aside")
class ForceBrushedAside(Fact, frozen=True):
    """This fact only adds a line to the chronicle. A `TroopsLeft` sends the warriors home."""

    place: int
    # The two lords, with the stronger one first.
    lords: Pair
    sizes: Pair

    def tell(self) -> Telling:
        stronger = (who(self.lords[0]), f", with {self.sizes[0]:,}, brushed aside {warriors(self.sizes[1])} of ")
        return (*stronger, who(self.lords[1]), " in ", land(self.place), ".")


def a_battle_is_held(state: State) -> bool:
    return any(fight.held for fight in waiting(state))


@fact("battle_held")
class BattleHeld(Fact, frozen=True):
    battle: int
    held: bool

    def apply(self, state: State) -> None:
        state[Battle].edit(self.battle, held=self.held)

    def tell(self) -> Telling:
        told = " is held, and waits for a moderator." if self.held else " is no longer held."
        return ("The ", battle(self.battle), told)


@fact("battle_fell_due")
class BattleFellDue(Fact, frozen=True):
    battle: int

    def tell(self) -> Telling:
        return ("Time moved on, and the ", battle(self.battle), " began.")


@fact("battle_arrayed")
class BattleArrayed(Fact, frozen=True):
    """The battle's forces or terms have changed.

    That changes the odds, so whoever had agreed to fight is asked again.
    """

    battle: int
    forces: tuple[Force, Force]
    cover: int
    terms: Terms

    def apply(self, state: State) -> None:
        state[Battle].edit(self.battle, forces=self.forces, cover=self.cover, terms=self.terms, ready=None)


@fact("battle_averted")
class BattleAverted(Fact, frozen=True):
    battle: int

    def apply(self, state: State) -> None:
        state[Battle].edit(self.battle, status="averted", ready=None)

    def tell(self) -> Telling:
        return ("The ", battle(self.battle), " was never fought.")


@fact("side_ready")
class SideReady(Fact, frozen=True):
    battle: int
    side: int
    leader: int

    def apply(self, state: State) -> None:
        state[Battle].edit(self.battle, ready=self.side)

    def tell(self) -> Telling:
        return (who(self.leader), " is ready for the ", battle(self.battle), ".")


@fact("ambush_sprung")
class AmbushSprung(Fact, frozen=True):
    battle: int
    by: int
    on: int
    roll: int

    def apply(self, state: State) -> None:
        state[Battle].edit(self.battle, ambushed=True)

    def tell(self) -> Telling:
        return (who(self.by), " lay in wait, and fell on ", who(self.on), " unawares.")


@fact("clash_fought")
class ClashFought(Fact, frozen=True):
    battle: int
    number: int
    leaders: Pair
    round: Round
    # The nerve that the round's loser lost.
    shock: int

    def apply(self, state: State) -> None:
        state[Battle].edit(self.battle, rounds=(*state[Battle][self.battle].rounds, self.round))

    def tell(self) -> Telling:
        totals, losses, opening = self.round.totals, self.round.losses, f"Round {self.number}: "
        if self.round.overruled:
            return (opening, "by a ruling, it came to nothing.")
        if totals[0] == totals[1]:
            return (
                opening,
                f"neither line gave way. The attackers lost {losses[0]:,}, and the defenders {losses[1]:,}.",
            )
        best = int(totals[1] > totals[0])
        verbs = (("pressed", "held off"), ("drove back", "threw back"), ("smashed into", "shattered the charge of"))
        verb = verbs[min(max(self.shock, 1), 3) - 1][best]
        toll = f", who lost {warriors(losses[1 - best])} against {losses[best]:,}"
        end = ". The line broke." if self.round.nerve[1 - best] <= 0 else "."
        return (opening, who(self.leaders[best]), f" {verb} ", who(self.leaders[1 - best]), toll, end)


@fact("battle_ended")
class BattleEnded(Fact, frozen=True):
    battle: int
    winner: int
    leaders: Pair
    ending: Ending
    losses: Pair
    action: int
    roll: int | None = None

    def apply(self, state: State) -> None:
        result = {"winner": self.winner, "ending": self.ending, "losses": self.losses, "action": self.action}
        state[Battle].edit(self.battle, status="fought", ready=None, year=state.year, **result)

    def tell(self) -> Telling:
        won, lost = self.winner, 1 - self.winner
        how = {"retreat": " drew off in good order", "rout": " was routed", "destroyed": " had no army left"}
        toll = f", having lost {self.losses[lost]:,} against {self.losses[won]:,}."
        victory = (who(self.leaders[won]), " won the ", battle(self.battle), ". ")
        return (*victory, who(self.leaders[lost]), how[self.ending], toll)
