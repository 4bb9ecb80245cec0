"""Storing what a file asks for. Its secret values need sealed actions of their own, in the same append as the rest."""

from collections.abc import Callable
from typing import Any

from application.application import Application
from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.state import State
from domain.custom_fields.values import MAX_ENTRIES, SetFields

Secrets = Callable[[State], list[dict[str, Any]]]
"""The entries for `set_fields`, given the state after the public action, in which new people have their ids."""


def store_whole(
    application: Application, campaign: str, actor: Actor, public: tuple[str, dict[str, Any]] | None, secrets: Secrets
) -> int | None:
    """Store all of it or, after a refusal, none. The result is the number of the public action, if there is one."""

    def sealed(state: State) -> list[Action]:
        entries = secrets(state)
        starts = range(0, len(entries), MAX_ENTRIES)
        return [SetFields.parse({"entries": entries[start : start + MAX_ENTRIES]}) for start in starts]

    if public:
        return application.act(campaign, *public, actor, then=sealed).action
    if actions := sealed(application.ledger.copy_of_state(campaign)):
        application.act(campaign, SetFields.NAME, actions[0].input(), actor, then=lambda _: actions[1:])
    return None
