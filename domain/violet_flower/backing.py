"""What a house's assets add to the rolls of a hero who is one of its members."""

from domain.core.dice import Modifier
from domain.core.state import State
from domain.dynasty.people import Character
from domain.dynasty.skills import asset_bonuses
from domain.violet_flower.fighters import Hero


def backing(state: State, fighter: int | None, purpose: str) -> tuple[Modifier, ...]:
    """A follower, a foe and a hero of no house get nothing."""
    hero = state[Hero].get(fighter)
    person = state[Character].get(hero.character if hero else None)
    return asset_bonuses(person, purpose) if person else ()
