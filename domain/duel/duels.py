"""A duel's record, and the facts that move it from challenge to end."""

from typing import Annotated, Literal

from msgspec import Struct, structs

from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.fields import Ref
from domain.core.records import Records, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.duel.blows import Duellist, Terms
from domain.dynasty.control import Party
from domain.dynasty.offers import Offer, OfferEnding, Reply
from domain.dynasty.people import Character, who
from domain.dynasty.players import changed_player

Ending = Literal["declined", "stopped", "yielded", "death", "mercy", "ruling", "lapsed"]
DuelId = Annotated[int, Ref("duel")]


class Round(Struct, frozen=True):
    roll: int
    # Each pair is the challenger's, then the opponent's.
    dice: tuple[int, int]
    damage: tuple[int, int]


@record("duel", watched=("rounds",), tally=True)
class Duel(Offer, frozen=True, kw_only=True):
    name: Prose
    year: int
    challenger: int
    opponent: int
    cause: str
    terms: Terms
    # The challenger's weapon and armour, until the duel begins.
    gear: tuple[int | None, int | None]
    status: Literal["challenged", "fighting", "over"] = "challenged"
    # An auxiliary fights only with a moderator's approval.
    approved: bool = True
    fighters: tuple[Duellist, ...] = ()
    # Who has agreed to the next round.
    ready: tuple[int, ...] = ()
    rounds: tuple[Round, ...] = ()
    ending: Ending | None = None
    winner: int | None = None

    @property
    def pair(self) -> tuple[int, int]:
        return self.challenger, self.opponent

    @property
    def identity(self) -> tuple[int, ...]:
        return tuple(sorted(self.pair))

    def other(self, fighter: int) -> int:
        return self.opponent if fighter == self.challenger else self.challenger

    @property
    def waiting(self) -> bool:
        return self.status == "challenged"

    @property
    def maker(self) -> Party:
        return Party(self.challenger)

    @property
    def asked(self) -> Party:
        return Party(self.opponent)

    @property
    def needs_approval(self) -> bool:
        return not self.approved

    def in_words(self, records: Records) -> Telling:
        ways = {", with bows": self.terms.bows, ", without gear": self.terms.bare}
        how = ("on horseback" if self.terms.mounted else "on foot") + "".join(way for way in ways if ways[way])
        stakes = "dies" if self.terms.at_zero == "death" else "is at the winner's mercy"
        told = (who(self.challenger), " challenges ", who(self.opponent), f" to a duel {how}.")
        return (*told, f" A fighter with no health left {stakes}.")

    def accepting(self) -> Reply:
        return Reply("accept_duel", {"duel": self.id})

    def declining(self, party: Party) -> Reply:
        return Reply("stop_duel", {"duel": self.id, "fighter": party.id})

    def closed(self, how: OfferEnding) -> Fact:
        pair = self.pair[::-1] if how == "declined" else self.pair
        return DuelEnded(self.id, pair, "lapsed" if how == "lapsed" else "declined")

    @property
    def still_open(self) -> bool:
        return self.status != "over"


@fact("duel_offered")
class DuelOffered(Fact, frozen=True):
    duel: Duel

    def apply(self, state: State) -> None:
        state[Duel].put(self.duel)

    def tell(self) -> Telling:
        duel = self.duel
        why = f": “{duel.cause}”" if duel.cause else "."
        return (who(duel.challenger), " challenged ", who(duel.opponent), f" to a duel{why}")


@fact("duel_approved")
class DuelApproved(Fact, frozen=True):
    duel: int

    def apply(self, state: State) -> None:
        state[Duel].edit(self.duel, approved=True)


@fact("duel_began")
class DuelBegan(Fact, frozen=True):
    duel: int
    fighters: tuple[Duellist, Duellist]

    def apply(self, state: State) -> None:
        state[Duel].edit(self.duel, status="fighting", fighters=self.fighters)

    def tell(self) -> Telling:
        challenger, opponent = self.fighters
        return (who(opponent.character), " accepted the challenge of ", who(challenger.character), ".")


@fact("fighter_ready")
class FighterReady(Fact, frozen=True):
    duel: int
    fighter: int

    def apply(self, state: State) -> None:
        state[Duel].edit(self.duel, ready=(self.fighter,))


@fact("round_fought")
class RoundFought(Fact, frozen=True):
    duel: int
    number: int
    pair: tuple[int, int]
    round: Round

    def apply(self, state: State) -> None:
        duel = state[Duel][self.duel]
        wounds = zip(duel.fighters, self.round.damage, strict=True)
        fighters = tuple(structs.replace(fighter, health=fighter.health - damage) for fighter, damage in wounds)
        state[Duel].edit(duel.id, fighters=fighters, ready=(), rounds=(*duel.rounds, self.round))

    def tell(self) -> Telling:
        (one, other), (taken, dealt) = self.pair, self.round.damage
        return (f"In round {self.number}, ", who(one), f" lost {taken} health and ", who(other), f" lost {dealt}.")

    @property
    def roll(self) -> int:
        return self.round.roll


@fact("duel_ended")
class DuelEnded(Fact, frozen=True):
    duel: int
    # Whoever declined, stopped, yielded or lost comes first.
    pair: tuple[int, int]
    ending: Ending
    winner: int | None = None

    def apply(self, state: State) -> None:
        state[Duel].edit(self.duel, status="over", ready=(), ending=self.ending, winner=self.winner)

    def tell(self) -> Telling:
        first, second = map(who, self.pair)
        if self.ending == "yielded":
            return (first, " yielded to ", second, ".")
        if self.winner:
            return (second, " won the duel with ", first, ".")
        if self.ending in ("declined", "stopped"):
            return (
                first,
                " would not fight " if self.ending == "declined" else " broke off the duel with ",
                second,
                ".",
            )
        return ("The duel between ", first, " and ", second, " ended with no winner.")


def live_duels(state: State) -> list[Duel]:
    return state[Duel].where("status", "challenged") + state[Duel].where("status", "fighting")


def end_duels_without_a_fighter(scene: Scene) -> None:
    """Ends a duel when a fighter can no longer fight.

    That includes a change of player, since the new player never agreed to it.
    """
    state, duels = scene.state, live_duels(scene.state)
    handed_over = changed_player(state) if duels and state.engine >= 3 else set()
    for duel in duels:
        able = all((person := state[Character].get(id)) and person.alive and not person.captor for id in duel.pair)
        if not able or (duel.status == "fighting" and handed_over & set(duel.pair)):
            scene.record(DuelEnded(duel.id, duel.pair, "lapsed"))
