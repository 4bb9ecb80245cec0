"""Who is at war with whom.

A lord's side is shared by their player's other characters, and by land that is held from them.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import Ref
from domain.core.records import Records, record
from domain.core.remembering import remembered
from domain.core.state import State
from domain.dynasty.control import Party, player_for
from domain.dynasty.offers import Offer, OfferEnding, Reply
from domain.dynasty.people import Character, Dynasty, who
from domain.realm.tenure import lords_of

WarId = Annotated[int, Ref("war")]
Peace = Literal["agreed", "ruled", "lapsed", "one_player"]


@record("war", watched=("suing",), tally=True)
class War(Offer, frozen=True):
    """While one side's leader is suing for peace, it is also an offer to the other's."""

    GRAVE: ClassVar[bool] = True
    VERB: ClassVar[str] = "Make peace"

    name: str
    # Those who declared it, then those whom it was declared on. The first of each side leads it.
    sides: tuple[tuple[int, ...], tuple[int, ...]]
    began: int
    ended: int | None = None
    # The side that has offered peace.
    suing: int | None = None

    @property
    def raging(self) -> bool:
        return self.ended is None

    def side_of(self, lord: int | None) -> int | None:
        return 0 if lord in self.sides[0] else 1 if lord in self.sides[1] else None

    @property
    def leaders(self) -> tuple[int, int]:
        return self.sides[0][0], self.sides[1][0]

    @property
    def waiting(self) -> bool:
        return self.suing is not None

    @property
    def maker(self) -> Party:
        return Party(self.leaders[self.suing or 0], "estate")

    @property
    def asked(self) -> Party:
        return Party(self.leaders[1 - (self.suing or 0)], "estate")

    def in_words(self, records: Records) -> Telling:
        allies = " It would end the war for all of their allies too." if max(map(len, self.sides)) > 1 else ""
        return (self.maker.mention, " offers ", self.asked.mention, " peace in ", mention_war(self.id), f".{allies}")

    def accepting(self) -> Reply:
        return Reply("make_peace", {"war": self.id, "character": self.asked.id})

    def declining(self, party: Party) -> Reply:
        how = "decline" if party == self.asked else "take_back"
        return Reply("make_peace", {"war": self.id, "character": party.id, how: True})

    def closed(self, how: OfferEnding) -> Fact:
        if how == "withdrawn":
            return PeaceOffered(self.id, self.suing or 0, self.maker.id, withdrawn=True)
        return PeaceFellThrough(self.id, self.asked.id if how == "declined" else None)

    def still_holds(self, state: State) -> bool:
        """An offer of peace lapses when either leader is replaced, because the heir neither made it nor received it."""
        was = state.journal.get((self.KIND, self.id))
        return not isinstance(was, War) or was.leaders == self.leaders


def mention_war(id: int) -> Mention:
    return Mention(War.KIND, id)


@fact("war_declared")
class WarDeclared(Fact, frozen=True):
    war: War
    imported: bool = False

    def apply(self, state: State) -> None:
        state[War].put(self.war)

    def tell(self) -> Telling | None:
        one, other = (who(side[0]) for side in self.war.sides)
        return None if self.imported else (one, " declared war on ", other, ": ", mention_war(self.war.id), ".")


@fact("sides_changed")
class SidesChanged(Fact, frozen=True):
    war: int
    sides: tuple[tuple[int, ...], tuple[int, ...]]
    lord: int
    how: Literal["joined", "left", "inherited", "gone", "divided"]

    def apply(self, state: State) -> None:
        state[War].edit(self.war, sides=self.sides)

    def tell(self) -> Telling | None:
        if self.how == "joined":
            leader = next(side[0] for side in self.sides if self.lord in side)
            return (who(self.lord), " took the side of ", who(leader), " in ", mention_war(self.war), ".")
        if self.how == "divided":
            return (who(self.lord), " left ", mention_war(self.war), ", because no player may be on both sides.")
        verb = " withdrew from " if self.how == "left" else " took up "
        return None if self.how == "gone" else (who(self.lord), verb, mention_war(self.war), ".")


@fact("peace_offered")
class PeaceOffered(Fact, frozen=True):
    war: int
    side: int
    lord: int
    withdrawn: bool = False

    def apply(self, state: State) -> None:
        state[War].edit(self.war, suing=None if self.withdrawn else self.side)

    def tell(self) -> Telling:
        return (
            who(self.lord),
            " no longer offers" if self.withdrawn else " offered",
            " peace in ",
            mention_war(self.war),
            ".",
        )


@fact("peace_fell_through")
class PeaceFellThrough(Fact, frozen=True):
    war: int
    # None if the offer lapsed.
    declined_by: int | None = None

    def apply(self, state: State) -> None:
        state[War].edit(self.war, suing=None)

    def tell(self) -> Telling:
        if self.declined_by:
            return (who(self.declined_by), " declined the offer of peace in ", mention_war(self.war), ".")
        return ("The offer of peace in ", mention_war(self.war), " has lapsed.")


@fact("war_ended")
class WarEnded(Fact, frozen=True):
    war: int
    how: Peace
    leaders: tuple[int, ...] = ()

    def apply(self, state: State) -> None:
        state[War].edit(self.war, ended=state.year, suing=None)

    def tell(self) -> Telling:
        if self.how == "lapsed":
            return (mention_war(self.war), " ended, with nobody left to carry it on.")
        if self.how == "one_player":
            return (mention_war(self.war), " ended, because one player now speaks for the leaders of both sides.")
        return (
            mention_war(self.war),
            " ended in peace between ",
            who(self.leaders[0]),
            " and ",
            who(self.leaders[1]),
            ".",
        )


def raging(state: State) -> list[War]:
    return state[War].where("raging", True)


def player_of(state: State, id: int) -> int | None:
    return player_for(state, Party(id))


def in_same_hands(state: State, one: int, other: int) -> bool:
    """Whether one player has both characters or, if nobody plays them, they are of one house."""
    member, house = player_of(state, one), state[Character][one].dynasty
    kin = one == other or (house is not None and house == state[Character][other].dynasty)
    return member == player_of(state, other) and (member is not None or kin)


def _followed_by(state: State, war: War, lord: int) -> int | None:
    """The lord at war who has this character's player or house.

    Sharing that side stops land from leaving a war within a family.
    """
    people, member = state[Character], player_of(state, lord)
    person, lords = people[lord], (*war.sides[0], *war.sides[1])
    if member is not None:
        return next((id for id in lords if player_of(state, id) == member), None)
    house = state[Dynasty].get(person.dynasty)
    if house is None or house.head in lords:
        return house.head if house else None
    return next((id for id in lords if people[id].abdicated and people[id].dynasty == house.id), None)


def side_in(state: State, war: War, lord: int) -> int | None:
    """A character's side in a war: their own, or else their player's.

    Someone whom nobody plays is on their house's side.
    """
    if (own := war.side_of(lord)) is not None:
        return own
    if state.engine >= 3:
        return war.side_of(_followed_by(state, war, lord))
    house = state[Dynasty].get(state[Character][lord].dynasty)
    return war.side_of(house.head) if house else None


def side_of_land(state: State, war: War, territory: int) -> int | None:
    """A territory is on its holder's side. If the holder is neutral, it is on that of the nearest liege at war."""
    sides = (side_in(state, war, lord) for lord in reversed(lords_of(state, territory)))
    return next((side for side in sides if side is not None), None)


class _WhoIsAtWar:
    """An index from lords to their wars.

    Every action looks this up for every army, so searching all wars would be slow.
    """

    def __init__(self, state: State) -> None:
        self._found: dict[tuple[int, int], list[tuple[War, int]]] = {}
        self._by_tie = defaultdict[tuple[str, int | None], set[int]](set)
        for war in raging(state):
            for lord in (*war.sides[0], *war.sides[1]):
                for tie in self._ties(state, lord):
                    self._by_tie[tie].add(war.id)

    @staticmethod
    def _ties(state: State, lord: int) -> list[tuple[str, int]]:
        """The index keys for a character: themselves, their player, their house and its head.

        Sharing a side needs one in common.
        """
        house = state.get(Dynasty, state[Character][lord].dynasty)
        ties = [("lord", lord), ("player", player_of(state, lord))]
        ties += [("house", house.id), ("lord", house.head)] if house else []
        return [(kind, id) for kind, id in ties if id is not None]

    def wars_of(self, state: State, lord: int) -> list[tuple[War, int]]:
        if (key := (lord, state.engine)) not in self._found:
            near = sorted({id for tie in self._ties(state, lord) for id in self._by_tie.get(tie, ())})
            sides = ((war, side_in(state, war, lord)) for war in map(state[War].__getitem__, near))
            self._found[key] = [(war, side) for war, side in sides if side is not None]
        return self._found[key]


@remembered(War, Character, Dynasty)
def _who_is_at_war(state: State) -> _WhoIsAtWar:
    return _WhoIsAtWar(state)


def wars_of(state: State, lord: int) -> Iterator[tuple[War, int]]:
    return iter(_who_is_at_war(state).wars_of(state, lord) if state[War] else ())


def hostile(state: State, one: int, other: int) -> bool:
    return any(side_in(state, war, other) == 1 - side for war, side in wars_of(state, one))


def enemy_land(state: State, lord: int, territory: int) -> War | None:
    return next((w for w, side in wars_of(state, lord) if side_of_land(state, w, territory) == 1 - side), None)
