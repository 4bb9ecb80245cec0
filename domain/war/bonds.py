"""How sparing a character restores a place in a war or an army."""

from typing import Any

from domain.core.bonds import Bond
from domain.core.state import State
from domain.dynasty.people import all_alive
from domain.war.armies import Army
from domain.war.wars import War, hostile


def _lords(war: War) -> tuple[int, ...]:
    return war.sides[0] + war.sides[1]


def _war_can_resume(state: State, _: War, war: War) -> bool:
    return all_alive(state, *_lords(war)) and not hostile(state, war.sides[0][0], war.sides[1][0])


# They are restored in this order, because an army must have its lord back before its riders.
BONDS: dict[str, Bond[Any]] = {
    "side": Bond(
        War,
        ("sides",),
        lambda was, now: set(_lords(was)) - set(_lords(now or was)),
        lambda war: (f"their side in {war.name}",),
        lambda state, war, _: war.raging,
    ),
    "war": Bond(
        War,
        ("ended", "suing"),
        lambda was, now: _lords(now) if now and was.raging and not now.raging else (),
        lambda war: (war.name,),
        _war_can_resume,
    ),
    "army": Bond(Army, ("lord",), lambda was, now: [was.lord], lambda army: (army.name,)),
    "riding": Bond(
        Army,
        ("commander", "companions"),
        lambda was, now: set(was.named) - set(now.named) if now else (),
        lambda army: (f"their place with {army.name}",),
    ),
}
