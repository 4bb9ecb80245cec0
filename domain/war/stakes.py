"""Who has a stake in a war, so that a moderator who is fighting one does not judge it."""

from domain.core.actions import Action
from domain.core.facts import Mention
from domain.core.state import State
from domain.dynasty.control import players_behind
from domain.dynasty.people import Character
from domain.war.armies import Army
from domain.war.battles import Battle
from domain.war.wars import War, wars_of


def _enemies(state: State, lord: int) -> list[int]:
    return [id for war, side in wars_of(state, lord) for id in war.sides[1 - side]]


def _parties(state: State, named: Mention) -> list[int]:
    match state.tables[named.kind].get(named.id) if named.kind in state.tables else None:
        case War(sides=sides):
            return [*sides[0], *sides[1]]
        case Battle() as fight:
            on_the_field = (id for force in fight.forces for id in (force.leader, *force.lords))
            return [*on_the_field, *_parties(state, Mention(War.KIND, fight.war))]
        case Army() as army:
            return [army.lord, *army.named, *_enemies(state, army.lord)]
        case Character(id=id):
            # A siege is rolled in the turn, and its rolls name only the roller, so the roller's enemies have a stake
            # too.
            return _enemies(state, id)
    return []


def names_own_war(state: State, action: Action, member: int) -> bool:
    return any(member in players_behind(state, id) for named in action.named for id in _parties(state, named))
