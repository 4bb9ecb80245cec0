"""Who may act for a hero and their followers."""

from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.refusals import Forbidden, require
from domain.core.state import State
from domain.dynasty.people import Character
from domain.violet_flower.fighters import Fighter, Hero, Stage

_AT_STAGE: dict[Stage, str] = {
    "skills": "has yet to choose skills",
    "outfitting": "has chosen skills and has yet to set out",
    "questing": "has already set out",
    "retired": "has retired",
    "dead": "is dead",
}


def player_of(hero: Hero, character: Character | None) -> int | None:
    """The member who plays a hero. A hero who is also a dynasty's character has that character's player."""
    return character.player if character else hero.player


def player_behind(state: State, id: int | None) -> int | None:
    hero = state[Hero].get(id)
    return player_of(hero, state[Character].get(hero.character)) if hero else None


def require_command(state: State, actor: Actor, id: int, field: str) -> Fighter:
    """Refuses unless the actor plays this fighter or their leader. The fighter may be in any condition, even dead."""
    fighter = state[Fighter][id]
    if actor.moderates:
        return fighter
    if fighter.hero is None or player_behind(state, fighter.hero) != actor.member:
        raise Forbidden("not_yours", f"{fighter.name} is not yours to command.", field)
    person = state[Character].get(state[Hero][fighter.hero].character)
    if person:
        require(person.captor is None, "captive", f"{person.name} is a captive and cannot act.", field)
    return fighter


def require_stage(state: State, id: int, field: str, *stages: Stage) -> Hero:
    hero = state[Hero][id]
    require(hero.stage in stages, "wrong_stage", f"{hero.name} {_AT_STAGE[hero.stage]}.", field)
    return hero


def require_hero(state: State, actor: Actor, id: int, field: str, *stages: Stage) -> Hero:
    require_command(state, actor, id, field)
    return require_stage(state, id, field, *stages)


def require_remaining(state: State, id: int, field: str) -> Fighter:
    fighter = state[Fighter][id]
    require(fighter.remains, "gone", f"{fighter.name} is {'dead' if fighter.condition == 'dead' else 'gone'}.", field)
    return fighter


def require_in_play(state: State, id: int, field: str) -> Fighter:
    """Refuses unless the fighter is alive and has not left. A hero must also have set out."""
    fighter = require_remaining(state, id, field)
    if fighter.role == "hero":
        require_stage(state, id, field, "questing")
    return fighter


def require_at_peace(fighter: Fighter, field: str) -> None:
    require(fighter.band is None, "in_encounter", f"{fighter.name} is in an encounter. Wait until it is over.", field)


def has_set_out(state: State, hero: int) -> bool:
    """Whether a hero has set out. This looks for their entourage, because a dead hero's stage no longer shows it."""
    return len(state[Fighter].where("hero", hero)) > 1


def company_of(state: State, hero: int) -> list[Fighter]:
    """The hero and every follower who is still with them."""
    return [fighter for fighter in state[Fighter].where("hero", hero) if fighter.remains]


def names_own_company(state: State, action: Action, member: int) -> bool:
    named = (state[Fighter].get(each.id) for each in action.named if each.kind in (Hero.KIND, Fighter.KIND))
    return any(fighter and player_behind(state, fighter.hero) == member for fighter in named)
