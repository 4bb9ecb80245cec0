"""Turning any action into a sealed order. Forms, Discord and the command line all do it here."""

from collections.abc import Mapping
from typing import Any

from domain.core.actions import ACTIONS
from domain.core.actors import Actor
from domain.core.rules import Rules
from domain.core.stages import STAGES
from domain.orders.phases import is_sealable, must_be_sealed
from domain.orders.sealing import SealOrder


def may_be_sealed(name: str) -> bool:
    return is_sealable(ACTIONS[name])


def may_repeat(name: str) -> bool:
    """An order with a goal goes on by itself."""
    return may_be_sealed(name) and name not in STAGES


def as_sealed(name: str, input: Mapping[str, Any], repeat: bool, replaces: object = None) -> tuple[str, dict[str, Any]]:
    return SealOrder.NAME, {"action": name, "input": dict(input), "repeat": repeat, "replaces": replaces}


def as_meant(
    rules: Rules,
    actor: Actor,
    name: str,
    input: Mapping[str, Any],
    sealed: bool = False,
    repeat: bool = False,
    replaces: object = None,
) -> tuple[str, dict[str, Any]]:
    """The action to take and its input. It is sealed if that was asked for, or if it can be given in no other way."""
    for_a_player = not actor.moderates or input.get("on_behalf_of")
    if sealed or repeat or replaces or (for_a_player and name in ACTIONS and must_be_sealed(rules, ACTIONS[name])):
        return as_sealed(name, input, repeat, replaces)
    return name, dict(input)
