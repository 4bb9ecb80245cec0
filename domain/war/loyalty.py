"""No member speaks for both sides of a war, and a levy serves only by the right of whoever commands its land.

Actions refuse what would break these rules. A death, a regency or a hand-over can still bring it about, so it
is put right after every action.
"""

from collections import defaultdict

from domain.core.refusals import require
from domain.core.remembering import remembered
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.regency import RegentNominated, settle_regencies
from domain.realm.territories import Territory
from domain.war.armies import Army, marshals_of, send_home
from domain.war.battles import battle_of
from domain.war.wars import SidesChanged, War, WarEnded, hostile, in_same_hands, player_of, raging, wars_of


def speakers(state: State, *lords: int) -> set[int]:
    """The members who speak for any of these characters: their players, and those of their regents."""
    parties = (party for id in lords for party in (Party(id), Party(id, "estate")))
    return {member for party in parties if (member := player_for(state, party))}


def on_other_side(state: State, war: War, side: int, id: int) -> bool:
    """Whether someone who speaks for this character also speaks for a lord who fights against that side."""
    return not speakers(state, id).isdisjoint(speakers(state, *war.sides[1 - side]))


def require_one_side(state: State, war: War, side: int, id: int, field: str) -> None:
    name = state[Character][id].name
    message = f"The player of {name} is on the other side of {war.name}. No player may be on both sides."
    require(state.engine < 3 or not on_other_side(state, war, side, id), "both_sides", message, field)


def opposes(state: State, id: int, lord: int) -> bool:
    """Whether this character is at war with the lord, in person or through another character of the same player."""
    if hostile(state, id, lord):
        return True
    return state.engine >= 3 and any(on_other_side(state, war, side, id) for war, side in wars_of(state, lord))


@remembered(Army, Character, Dynasty)
def _lords_ridden_with(state: State) -> dict[int | None, set[int]]:
    """By member: the lords of the armies in which their characters ride."""
    lords = defaultdict[int | None, set[int]](set)
    for army in state[Army]:
        for rider in army.named:
            lords[player_of(state, rider)].add(army.lord)
    return dict(lords)


def rides_with_an_enemy(state: State, id: int, lord: int) -> bool:
    """Whether this character's player has someone in an army that is at war with the lord."""
    member = player_of(state, id)
    if state.engine < 3 or member is None or member in speakers(state, lord):
        return False
    return any(hostile(state, other, lord) for other in _lords_ridden_with(state).get(member, ()))


def against_its_holder(state: State, territory: int, lord: int) -> bool:
    """Whether the territory's levy, in this lord's hands, would serve an enemy of whoever holds it."""
    holder = state[Territory][territory].possessor
    return state.engine >= 3 and holder is not None and holder != lord and opposes(state, lord, holder)


def _will_serve(state: State, territory: int, lord: int, raiser: int | None) -> bool:
    marshals = marshals_of(state, territory)
    if raiser is None or not marshals:
        return True
    commanded = any(in_same_hands(state, id, marshal) for id in (lord, raiser) for marshal in marshals)
    return commanded and not against_its_holder(state, territory, lord)


def send_the_unwilling_home(scene: Scene) -> None:
    """Sends home the levies that will no longer serve their army's lord.

    Armies in a waiting battle are left alone, so that nobody can win a battle by revoking a grant.
    """
    state = scene.state
    for army in list(state[Army]):
        homes = [home for home, raiser in army.raisers.items() if not _will_serve(state, home, army.lord, raiser)]
        if homes and not battle_of(state, army):
            send_home(scene, army, {home: army.troops[home] for home in homes})


def without(war: War, lord: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    one, other = (tuple(id for id in lords if id != lord) for lords in war.sides)
    return one, other


def _dismiss_hostile_regents(scene: Scene, war: War) -> None:
    """A house takes back its choice of regent once that regent's player is at war with its head."""
    state = scene.state
    for side, lords in enumerate(war.sides):
        for house in (house for id in lords for house in state[Dynasty].where("head", id)):
            member = player_of(state, house.nominated_regent) if house.nominated_regent else None
            foreign = member != player_of(state, house.head or 0)
            if foreign and member in speakers(state, *war.sides[1 - side]):
                scene.record(RegentNominated(house.id, None))
                settle_regencies(scene)


def _part_the_sides(scene: Scene, war: War) -> None:
    """Takes a member who is on both sides of a war off the side that they do not lead.

    If they lead both, the war ends.
    """
    state = scene.state
    leading = [speakers(state, lords[0]) for lords in war.sides]
    if leading[0] & leading[1]:
        scene.record(WarEnded(war.id, "one_player"))
        return
    divided = speakers(state, *war.sides[0]) & speakers(state, *war.sides[1])
    for side, (_, *allies) in enumerate(war.sides):
        for ally in (id for id in allies if speakers(state, id) & (divided - leading[side])):
            scene.record(SidesChanged(war.id, without(state[War][war.id], ally), ally, "divided"))


def settle_loyalties(scene: Scene) -> None:
    state = scene.state
    for war in raging(state):
        _dismiss_hostile_regents(scene, war)
        _part_the_sides(scene, war)
