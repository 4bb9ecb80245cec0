"""Trying a change of rules before making it."""

from typing import Annotated

from fastapi import Depends, Request

from api.access import Moderator, TheApplication
from api.bodies import read_json
from api.routing import CAMPAIGN, Router
from application.own_rules.rule_changes import preview, rule_changes
from domain.core.actions import action_named
from domain.own_rules.effects import PREVIEWED, Figure, RuleChange

router = Router("own_rules")


async def _input(request: Request, _: Moderator) -> object:
    return await read_json(request)


def _add_route(name: str) -> None:
    def preview_it(
        campaign: str, application: TheApplication, moderator: Moderator, input: Annotated[object, Depends(_input)]
    ) -> list[Figure]:
        """The exact effect of the action of this name, beside the present rules. Nothing is changed."""
        return preview(application, campaign, name, input, moderator)

    def list_changes(
        campaign: str, application: TheApplication, moderator: Moderator, input: Annotated[object, Depends(_input)]
    ) -> list[RuleChange]:
        """Each house rule that the action of this name would change. Nothing is changed."""
        return rule_changes(application, campaign, name, input, moderator)

    preview_it.__name__, list_changes.__name__ = f"preview_{name}", f"rules_changed_by_{name}"
    router.json("POST", f"{CAMPAIGN}/previews/{name}", takes=action_named(name))(preview_it)
    router.json("POST", f"{CAMPAIGN}/previews/{name}/rules", takes=action_named(name))(list_changes)


for _action in PREVIEWED:
    _add_route(_action.NAME)
