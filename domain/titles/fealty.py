"""Oaths of fealty.

A house has at most one, to a title or to another house, and it lasts after those who swore it die.
"""

from collections.abc import Iterable, Mapping
from typing import Literal

from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character, Dynasty, house
from domain.titles.titles import Title, title

Ending = Literal["renounced", "released", "lapsed"]


@record("fealty")
class Fealty(Record, frozen=True):
    """A house's oath, either to a title or to another house. Its id is the sworn house's id."""

    PLURAL = "oaths of fealty"

    title_id: int | None
    liege: int | None
    # The liege's percentage of the tax that the house keeps and of the tribute that it receives.
    share: int
    # Whether the liege may call on its warriors.
    command: bool
    since: int

    @property
    def to(self) -> Mention:
        return title(self.title_id) if self.title_id else house(self.liege or 0)


def _lord(to: Mention) -> Telling:
    return ("the ", to) if to.kind == Title.KIND else (to,)


@fact("fealty_sworn")
class FealtySworn(Fact, frozen=True):
    dynasty: int
    title_id: int | None
    liege: int | None
    share: int
    command: bool
    imported: bool = False

    def apply(self, state: State) -> None:
        old = state[Fealty].get(self.dynasty)
        since = old.since if old and (old.title_id, old.liege) == (self.title_id, self.liege) else state.year
        state[Fealty].put(Fealty(self.dynasty, self.title_id, self.liege, self.share, self.command, since))

    def tell(self) -> Telling | None:
        owed = ([f"{self.share}% of its tax"] if self.share else []) + (["its warriors"] if self.command else [])
        to = title(self.title_id) if self.title_id else house(self.liege or 0)
        terms = f", promising {' and '.join(owed)}." if owed else "."
        return None if self.imported else (house(self.dynasty), " swore fealty to ", *_lord(to), terms)


@fact("fealty_renounced")
class FealtyRenounced(Fact, frozen=True):
    dynasty: int
    to: Mention

    def apply(self, state: State) -> None:
        state[Fealty].remove(self.dynasty)

    def tell(self) -> Telling:
        return (house(self.dynasty), " renounced its fealty to ", *_lord(self.to), ".")


@fact("fealty_ended")
class FealtyEnded(Fact, frozen=True):
    dynasty: int
    to: Mention
    released: bool = False

    def apply(self, state: State) -> None:
        state[Fealty].remove(self.dynasty)

    def tell(self) -> Telling:
        verb = " was released from its oath to " if self.released else " is no longer sworn to "
        return (house(self.dynasty), verb, *_lord(self.to), ".")


def end_fealty(scene: Scene, oath: Fealty, how: Ending, cause: int | None = None) -> None:
    ended = (
        FealtyRenounced(oath.id, oath.to) if how == "renounced" else FealtyEnded(oath.id, oath.to, how == "released")
    )
    scene.record(ended, cause)


def binding(
    oaths: Iterable[Fealty], houses: Mapping[int, Dynasty], holders: Mapping[int, Character]
) -> dict[int, Fealty]:
    """The oaths that are in force now, by house. `holders` gives the holder of each title that has one.

    An oath is suspended while either house is extinct. A title can also pass to a house that is sworn to it, directly
    or through others. That house's own oath is then suspended, so that it is not its own vassal's vassal.
    """

    def above(oath: Fealty) -> int | None:
        return holders[oath.title_id].dynasty if oath.title_id and oath.title_id in holders else oath.liege

    awake = {
        oath.id: oath
        for oath in oaths
        if all(houses[id].seat != "extinct" for id in (oath.id, oath.liege) if id) and above(oath) != oath.id
    }
    cleared: set[int] = set()
    for start in list(awake):
        path: dict[int, None] = {}
        at: int | None = start
        while at in awake and at not in cleared and at not in path:
            path[at] = None
            at = above(awake[at])
        if at in path:
            loop = [awake[id] for id in list(path)[list(path).index(at) :]]
            # Swearing cannot make a loop, so a title that changed hands did. Of several titles, the one with the oldest
            # oath stays on top.
            closing = max(loop, key=lambda oath: (oath.title_id is not None, -oath.since, -oath.id))
            del awake[above(closing) or 0]
        cleared.update(path)
    return awake


def title_holders(state: State) -> dict[int, Character]:
    return {held.id: state[Character][held.holder] for held in state[Title] if held.holder}


def oaths_in_force(state: State) -> dict[int, Fealty]:
    return binding(state[Fealty], state[Dynasty].rows, title_holders(state))


def liege_lord(state: State, oath: Fealty) -> int | None:
    """The character who receives what the oath promises. That is nobody while the title or the seat is vacant."""
    return state[Title][oath.title_id].holder if oath.title_id else state[Dynasty][oath.liege or 0].head


def houses_above(state: State, oaths: Mapping[int, Fealty], id: int | None) -> list[int]:
    """A house's liege, then that house's liege, and so on, by the oaths that are in force."""
    chain = []
    while id and id in oaths:
        lord = state[Character].get(liege_lord(state, oaths[id]))
        if id := oaths[id].liege or (lord.dynasty if lord else None):
            chain.append(id)
    return chain
