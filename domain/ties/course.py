"""How ties end by themselves: with a wedding, a death or a capture, and with the years."""

from msgspec import structs

from domain.core.refusals import Refused
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.marriage import Married
from domain.dynasty.people import Character
from domain.dynasty.players import changed_player
from domain.ties.betrothals import Betrothal, BetrothalEnded, Ending, WeddingCallLapsed
from domain.ties.betrothing import hold_wedding, require_weddable, voice_of
from domain.ties.dowries import collect_dowries, or_their_head, pay_dowry
from domain.ties.wards import Wardship, WardshipSet, end_wardship, of_age


def _fate(state: State, betrothal: Betrothal, newlyweds: set[int]) -> tuple[int, Ending] | None:
    """Why a betrothal must end now, if it must, and which of the couple is the cause."""
    couple = [state[Character][id] for id in betrothal.couple]
    if betrothal.to in couple[0].spouses:
        return betrothal.suitor, "wedding"
    for person in couple:
        if not person.alive:
            return person.id, "death"
        if person.vow:
            return person.id, "vow"
        if person.id in newlyweds:
            return person.id, "other_marriage"
    return None


def _settle_betrothals(scene: Scene) -> None:
    state, betrothals = scene.state, scene.state[Betrothal]
    newlyweds = {id for married in scene.recorded(Married).values() if not married.imported for id in married.partners}
    for betrothal in betrothals.where("status", "offered") + betrothals.where("status", "promised"):
        if fate := _fate(state, betrothal, newlyweds):
            one, how = fate
            how = how if betrothal.status == "promised" else "lapsed"
            scene.record(BetrothalEnded(betrothal.id, (one, betrothal.other(one)), how))
            if betrothals[betrothal.id].owed:
                pay_dowry(scene, betrothals[betrothal.id])
        elif betrothal.ready and state.engine >= 3 and changed_player(state) & set(betrothal.ready):
            scene.record(WeddingCallLapsed(betrothal.id))


def _settle_wardship(scene: Scene, tie: Wardship) -> None:
    state = scene.state
    ward, guardian = state[Character][tie.ward], state[Character][tie.guardian]
    grown, over = tie.kind == "ward" and of_age(state, ward), tie.until is not None and tie.until <= state.year
    if tie.status == "offered":
        if grown or over or not (ward.alive and guardian.alive):
            end_wardship(scene, tie, "lapsed")
    elif not ward.alive or ward.captor:
        end_wardship(scene, tie, "capture" if ward.alive else "death")
    elif grown or over:
        end_wardship(scene, tie, "majority" if grown else "term")
    elif not guardian.alive:
        # A hostage is a pledge to the house, and so stays with its head.
        head = or_their_head(state, guardian.id) if tie.kind == "hostage" else None
        stays = head is not None and head.dynasty != ward.dynasty
        end_wardship(scene, tie, "handed_on" if stays else "guardians_death")
        if head and stays:
            scene.record(
                WardshipSet(structs.replace(tie, id=state[Wardship].next_id, guardian=head.id, began=state.year))
            )


def settle_ties(scene: Scene) -> None:
    wardships = scene.state[Wardship]
    if scene.state[Betrothal]:
        _settle_betrothals(scene)
    for tie in wardships.where("status", "offered") + wardships.where("status", "kept"):
        _settle_wardship(scene, tie)


def weddable(state: State, betrothal: Betrothal) -> bool:
    try:
        require_weddable(state, betrothal)
    except Refused:
        return False
    return True


def ties_fall_due(scene: Scene) -> None:
    """Handles the ties that come due in the turn. Couples whom nobody plays marry as soon as they can."""
    state = scene.state
    if state.engine < 3:
        collect_dowries(scene, before_tax=True)
    for betrothal in state[Betrothal].where("status", "promised"):
        if not any(voice_of(state, id) for id in betrothal.couple) and weddable(state, betrothal):
            hold_wedding(scene, betrothal)
    settle_ties(scene)
