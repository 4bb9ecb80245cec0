"""Who holds each territory from which liege, and how a lord's place in that chain changes hands."""

from collections.abc import Iterator, Sequence
from itertools import islice

from domain.core.actions import Action
from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import Party, players_behind
from domain.dynasty.people import Character, Dynasty, who
from domain.realm.territories import POWERS, Grant, Power, Territory, TerritoryPassed, land, put_in_hands

POWER_NAMES: dict[Power, str] = {"tax": "taxing", "grant": "granting onward", "command": "military command"}


def terms_in_words(share: int, powers: tuple[Power, ...]) -> str:
    named = f"with {', '.join(POWER_NAMES[power] for power in powers)}" if powers else "with no powers"
    return f"{named}; the liege takes {share if 'tax' in powers else 100}% of the tax"


@fact("land_granted")
class LandGranted(Fact, frozen=True):
    id: int
    territory: int
    liege: int
    vassal: int
    share: int
    powers: tuple[Power, ...]

    def apply(self, state: State) -> None:
        state[Grant].put(Grant(self.id, self.territory, self.liege, self.vassal, self.share, self.powers, state.year))
        put_in_hands(state, self.territory, self.vassal)

    def tell(self) -> Telling:
        terms = terms_in_words(self.share, self.powers)
        return (who(self.liege), " granted ", land(self.territory), " to ", who(self.vassal), f", {terms}.")


@fact("grant_ended")
class GrantEnded(Fact, frozen=True):
    """The liege takes the vassal's place, and the vassal's own vassal now holds directly from the liege."""

    id: int
    territory: int
    liege: int
    vassal: int
    how: Prose

    def apply(self, state: State) -> None:
        state[Grant].remove(self.id)
        if below := grant_by(state, self.territory, self.vassal):
            state[Grant].edit(below.id, liege=self.liege)
        else:
            put_in_hands(state, self.territory, self.liege)

    def tell(self) -> Telling:
        return (land(self.territory), " went back from ", who(self.vassal), " to ", who(self.liege), f" by {self.how}.")


@fact("vassal_freed")
class VassalFreed(Fact, frozen=True):
    """The overlord is gone, so their vassal no longer has a liege for this territory."""

    id: int
    territory: int
    vassal: int

    def apply(self, state: State) -> None:
        state[Grant].remove(self.id)

    def tell(self) -> Telling:
        return (who(self.vassal), " now holds ", land(self.territory), " of no one.")


@fact("lordship_passed")
class LordshipPassed(Fact, frozen=True):
    """One line for all the territories in which only the liege has changed."""

    former: int
    holder: int
    territories: int
    how: Prose

    def tell(self) -> Telling:
        over = f"The lordship over {self.territories:,} granted territories passed from "
        return (over, who(self.former), " to ", who(self.holder), f" by {self.how}.")


def grants_on(state: State, territory: int) -> list[Grant]:
    return state[Grant].where("territory", territory)


def grant_to(state: State, territory: int, vassal: int) -> Grant | None:
    return next((grant for grant in grants_on(state, territory) if grant.vassal == vassal), None)


def grant_by(state: State, territory: int, liege: int) -> Grant | None:
    return next((grant for grant in grants_on(state, territory) if grant.liege == liege), None)


def lords_of(state: State, territory: int) -> list[int]:
    """A territory's lords, from its overlord down to its holder."""
    possessor = state[Territory][territory].possessor
    return [grant.liege for grant in grants_on(state, territory)] + ([possessor] if possessor else [])


def lands_of(state: State, lord: int) -> list[int]:
    """The territories that someone holds directly or has granted to a vassal."""
    granted = {grant.territory for grant in state[Grant].where("liege", lord)}
    return sorted(granted | {territory.id for territory in state[Territory].where("possessor", lord)})


def powers_over(state: State, territory: int, lord: int) -> tuple[Power, ...]:
    if grant := grant_to(state, territory, lord):
        return grant.powers
    return POWERS if lord in lords_of(state, territory) else ()


def liege_of(state: State, vassal: int) -> int | None:
    """Someone's liege. If they have several, it is the one whose grant is oldest."""
    return next((grant.liege for grant in state[Grant].where("vassal", vassal)), None)


def _walk(state: State, start: int, near: str, far: str) -> Iterator[int]:
    """Yields `start`, and then each lord who can be reached by following grants from their field `near` to their field
    `far`.
    """
    found, waiting = set[int](), [start]
    yield start
    while waiting:
        reached = {getattr(grant, far) for grant in state[Grant].where(near, waiting.pop())} - found
        found |= reached
        waiting += reached
        yield from reached


def lords_above(state: State, vassal: int) -> set[int]:
    return set(islice(_walk(state, vassal, "vassal", "liege"), 1, None))


def would_loop(state: State, liege: int, vassal: int) -> bool:
    """Whether this grant would make someone their own liege.

    It searches up from the liege and down from the vassal by turns, and stops as soon as either search is finished.
    """
    down, up = _walk(state, vassal, "liege", "vassal"), _walk(state, liege, "vassal", "liege")
    return any(below == liege or above == vassal for below, above in zip(down, up, strict=False))


def end_grant(scene: Scene, grant: Grant, how: str, cause: int | None = None) -> None:
    scene.record(GrantEnded(grant.id, grant.territory, grant.liege, grant.vassal, how), cause)


def pass_on(
    scene: Scene, territory: int, former: int, successor: int, how: str, cause: int | None = None, untold: bool = False
) -> None:
    """Give one lord's place to another. Someone who would have two places keeps the higher."""
    state = scene.state
    lords = lords_of(state, territory)
    if successor != former and successor in lords:
        lower = grant_to(state, territory, max(former, successor, key=lords.index))
        assert lower
        end_grant(scene, lower, how, cause)
        if lower.vassal == former:
            return
    scene.record(TerritoryPassed(territory, former, successor, how, untold), cause)


def pass_lands(
    scene: Scene, territories: Sequence[int], former: int, successor: int, how: str, cause: int | None = None
) -> None:
    """Like `pass_on`, for many territories.

    Those held by vassals only change liege, so they share one line of the chronicle.
    """
    state = scene.state
    granted = {id for id in territories if state[Territory][id].possessor not in (former, successor)}
    together = granted if len(granted) > 1 and former != successor and state.engine >= 2 else set()
    for id in territories:
        pass_on(scene, id, former, successor, how, cause, id in together)
    if together:
        scene.record(LordshipPassed(former, successor, len(together), how), cause)


def untie_loops(scene: Scene, heir: int, cause: int | None = None) -> None:
    """Ends any grant that an heir holds from someone who, by this inheritance, has become the heir's own vassal."""
    state = scene.state
    while looped := [grant for grant in state[Grant].where("vassal", heir) if would_loop(state, grant.liege, heir)]:
        end_grant(scene, looped[0], "the rule that no one holds of their own vassal", cause)


def takers_of_land(state: State, receiver: int) -> Iterator[Party]:
    """Who must agree to land for someone. In a game with an economy, the head of their house pays its upkeep."""
    yield Party(receiver, "estate")
    house = state[Dynasty].get(state[Character][receiver].dynasty)
    if house and house.head and "economy" not in state.rules.subjects_off:
        yield Party(house.head, "estate")


def names_own_land(state: State, action: Action, member: int) -> bool:
    named = (named.id for named in action.named if named.kind == Territory.KIND)
    return any(member in players_behind(state, lord) for id in named for lord in lords_of(state, id))
