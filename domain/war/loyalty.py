"""No member speaks for both sides of a war, and no levy fights against its own holder.

Actions refuse what would break these rules. A death, a regency or a hand-over can still bring it about, so
`settle_loyalties` puts it right after every action.
"""

from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.regency import RegentNominated, settle_regencies
from domain.realm.tenure import lords_of
from domain.war.armies import Army, send_home
from domain.war.wars import SidesChanged, War, WarEnded, hostile, player_of, raging, side_in, wars_of


def speakers(state: State, *lords: int) -> set[int]:
    """The members who speak for any of these characters: their players, and those of their regents."""
    parties = (party for id in lords for party in (Party(id), Party(id, "estate")))
    return {member for party in parties if (member := player_for(state, party))}


def on_other_side(state: State, strife: War, side: int, id: int) -> bool:
    """Whether someone who speaks for this character also speaks for a lord who fights against that side."""
    return not speakers(state, id).isdisjoint(speakers(state, *strife.sides[1 - side]))


def require_one_side(state: State, strife: War, side: int, id: int, field: str) -> None:
    name = state[Character][id].name
    message = f"The player of {name} is on the other side of {strife.name}. No player may be on both sides."
    require(state.engine < 3 or not on_other_side(state, strife, side, id), "both_sides", message, field)


def opposes(state: State, id: int, lord: int) -> bool:
    """Whether this character is at war with the lord, in person or through another character of the same player."""
    if hostile(state, id, lord):
        return True
    return state.engine >= 3 and any(on_other_side(state, strife, side, id) for strife, side in wars_of(state, lord))


def rides_with_an_enemy(state: State, id: int, lord: int) -> bool:
    """Whether this character's player has someone in an army that is at war with the lord."""
    member = player_of(state, id)
    if state.engine < 3 or member is None or member in speakers(state, lord):
        return False
    ridden = (army for army in state[Army] if any(player_of(state, rider) == member for rider in army.named))
    return any(hostile(state, army.lord, lord) for army in ridden)


def against_its_holder(state: State, territory: int, lord: int) -> bool:
    """Whether the territory's levy, in this lord's hands, would fight for a liege against the vassal who holds it."""
    *lieges, holder = lords_of(state, territory) or [0]
    if state.engine < 3 or not lieges or not opposes(state, lord, holder):
        return False
    if lord in lieges or speakers(state, lord) & speakers(state, *lieges):
        return True
    revolts = ((strife, side) for strife, side in wars_of(state, lord) if side_in(state, strife, holder) == 1 - side)
    return any(side_in(state, strife, liege) == side for strife, side in revolts for liege in lieges)


def without(strife: War, lord: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    one, other = (tuple(id for id in lords if id != lord) for lords in strife.sides)
    return one, other


def _dismiss_hostile_regents(scene: Scene, strife: War) -> None:
    """A house takes back its choice of regent once that regent's player is at war with its head."""
    state = scene.state
    for side, lords in enumerate(strife.sides):
        for house in (house for id in lords for house in state[Dynasty].where("head", id)):
            member = player_of(state, house.nominated_regent) if house.nominated_regent else None
            foreign = member != player_of(state, house.head or 0)
            if foreign and member in speakers(state, *strife.sides[1 - side]):
                scene.record(RegentNominated(house.id, None))
                settle_regencies(scene)


def _part_the_sides(scene: Scene, strife: War) -> None:
    """A member on both sides keeps only the side that they lead. If they lead both, the war is over."""
    state = scene.state
    leading = [speakers(state, lords[0]) for lords in strife.sides]
    if leading[0] & leading[1]:
        scene.record(WarEnded(strife.id, "one_player"))
        return
    divided = speakers(state, *strife.sides[0]) & speakers(state, *strife.sides[1])
    for side, (_, *allies) in enumerate(strife.sides):
        for ally in (id for id in allies if speakers(state, id) & (divided - leading[side])):
            scene.record(SidesChanged(strife.id, without(state[War][strife.id], ally), ally, "divided"))


def settle_loyalties(scene: Scene) -> None:
    state = scene.state
    for strife in raging(state):
        _dismiss_hostile_regents(scene, strife)
        _part_the_sides(scene, strife)
    for army in state[Army] if raging(state) else ():
        if unwilling := {home: n for home, n in army.troops.items() if against_its_holder(state, home, army.lord)}:
            send_home(scene, army, unwilling)
