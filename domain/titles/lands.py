"""The territories that pass with a title.

A title carries one lord's place in a chain of grants, so titles can share a territory.
"""

from msgspec import structs

from domain.core.facts import Fact, Telling, fact
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.realm.tenure import GrantEnded, LandGranted, lords_of, pass_lands, untie_loops, would_loop
from domain.realm.territories import Grant, Power, Territory, TerritoryPassed, land
from domain.titles.titles import Title, title

HOW = "right of the title"


@record("appanage")
class Appanage(Record, frozen=True):
    title_id: int
    territory: int
    # The lord whose place belongs to the title. That is the title's holder or, in a vacancy, whoever inherited the
    # land.
    lord: int | None
    # The tax share and powers of the grant that it was held by, if that grant returned to the liege during a vacancy.
    lapsed: tuple[int, tuple[Power, ...]] | None = None

    @property
    def owner(self) -> int:
        return self.title_id

    @property
    def identity(self) -> tuple[int, int]:
        return self.title_id, self.territory


@record("title_claim")
class Claim(Record, frozen=True):
    """Land that a title has lost, and that rejoins it if its holder gets it back. Its id is the old `Appanage`'s."""

    PLURAL = "titles' claims to lost land"

    title_id: int
    territory: int


@fact("appanage_set")
class AppanageSet(Fact, frozen=True):
    appanage: Appanage
    new: bool = False

    def apply(self, state: State) -> None:
        state[Appanage].put(self.appanage)
        for claim in state[Claim].where("territory", self.appanage.territory):
            if claim.title_id == self.appanage.title_id:
                state[Claim].remove(claim.id)

    def tell(self) -> Telling | None:
        told = (land(self.appanage.territory), " now goes with the title of ", title(self.appanage.title_id), ".")
        return told if self.new else None


@fact("appanage_ended")
class AppanageEnded(Fact, frozen=True):
    id: int
    title_id: int
    territory: int

    def apply(self, state: State) -> None:
        lord = state[Title][self.title_id].holder or state[Appanage][self.id].lord
        # If the title's lord still has the land, a moderator took it off the title, and no claim remains.
        if not _stands(state, self.territory, lord):
            state[Claim].put(Claim(self.id, self.title_id, self.territory))
        state[Appanage].remove(self.id)

    def tell(self) -> Telling:
        return (land(self.territory), " no longer goes with the title of ", title(self.title_id), ".")


def detach(scene: Scene, carried: Appanage) -> None:
    scene.record(AppanageEnded(carried.id, carried.title_id, carried.territory))


def attach(scene: Scene, held: Title, territory: int, told: bool = True) -> None:
    """Ties a territory to a title. The title carries its holder's place there, or the overlord's if the title is
    vacant.

    Land that nobody holds is given to the title's holder.
    """
    lords = lords_of(scene.state, territory)
    if held.holder and not lords:
        scene.record(TerritoryPassed(territory, None, held.holder, HOW))
    lord = held.holder or next(iter(lords), None)
    scene.record(AppanageSet(Appanage(scene.state[Appanage].next_id, held.id, territory, lord), told))


def _stands(state: State, territory: int, lord: int | None) -> bool:
    lords = lords_of(state, territory)
    return lord in lords if lords else lord is None


def _followed(scene: Scene, carried: Appanage) -> Appanage:
    """The title's land, updated for any change of lord that this scene has recorded."""
    if _stands(scene.state, carried.territory, carried.lord):
        return carried
    moves: dict[int, TerritoryPassed | GrantEnded] = {**scene.recorded(TerritoryPassed), **scene.recorded(GrantEnded)}
    for _, move in sorted((at, move) for at, move in moves.items() if move.territory == carried.territory):
        if isinstance(move, TerritoryPassed) and move.former == carried.lord:
            carried = structs.replace(carried, lord=move.holder)
        elif isinstance(move, GrantEnded) and move.vassal == carried.lord:
            was = scene.state.journal.get((Grant.KIND, move.id))
            lapsed = (was.share, was.powers) if isinstance(was, Grant) else None
            carried = structs.replace(carried, lord=move.liege, lapsed=lapsed)
    return carried


def hand_over_lands(scene: Scene, id: int, holder: int, cause: int | None) -> None:
    state, places = scene.state, dict[int, list[int]]()
    for stored in state[Appanage].where("title_id", id):
        carried = _followed(scene, stored)
        territory, lord = carried.territory, carried.lord
        lords = lords_of(state, territory)
        if not lords:
            scene.record(TerritoryPassed(territory, None, holder, HOW), cause)
        elif carried.lapsed:
            if lord and state[Territory][territory].holder == lord and not would_loop(state, lord, holder):
                scene.record(LandGranted(state[Grant].next_id, territory, lord, holder, *carried.lapsed), cause)
        elif lord and lord != holder and lord in lords:
            places.setdefault(lord, []).append(territory)
        scene.record(AppanageSet(Appanage(stored.id, id, territory, holder)), cause)
    for lord, territories in places.items():
        pass_lands(scene, territories, lord, holder, HOW, cause)
    if places:
        untie_loops(scene, holder, cause)


def follow_title_lands(scene: Scene) -> None:
    """Keeps titles' lands up to date.

    A vacant title follows whoever has the land. A held title loses and regains what its holder does.
    """
    state = scene.state
    moved = len(state[Appanage]) + len(state[Claim]) > 0 and any(
        kind in (Territory.KIND, Grant.KIND, Title.KIND) for kind, _ in state.journal
    )
    for stored in state[Appanage] if moved else ():
        holder = state[Title][stored.title_id].holder
        carried = stored if holder else _followed(scene, stored)
        if not _stands(state, stored.territory, holder or carried.lord):
            detach(scene, stored)
        elif carried != stored:
            scene.record(AppanageSet(carried))
    for claim in state[Claim] if moved and state.engine >= 3 else ():
        held = state[Title][claim.title_id]
        # One lord's place in a territory goes with one title only.
        free = all(other.lord != held.holder for other in state[Appanage].where("territory", claim.territory))
        if free and held.holder in lords_of(state, claim.territory):
            attach(scene, held, claim.territory)
