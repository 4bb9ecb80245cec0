"""The reference of actions."""

from collections.abc import Iterator

from api.help.references.schemas import Shapes
from api.help.references.writing import Reference, code, heading, page, series, text
from api.routing import CAMPAIGN
from api.web.labels import label
from domain.core.actions import Action, Way, offered_actions
from domain.core.limits import ALL_ACTIONS, Limit
from domain.core.lookups import declared
from domain.subjects import parts_in
from integrations.discord.all_commands import COMMANDS

INTRODUCTION = f"""# Actions

An action is something that a player or a moderator does in a campaign. This page lists them all, by subject. A
campaign has only the actions of the modules that it has switched on.

## How to take an action

- **On the site**, each action has a form. The page Every action lists those that you may take.
- **On the command line**, use `regnal act CAMPAIGN ACTION JSON`. The JSON holds the action's fields.
- **From a program**, send the same JSON to the action's route. There, `…` stands for `{CAMPAIGN}`.
- **In Discord**, some actions have a slash command.

A moderator may take any player's action. Every action also has these two fields, which you can leave out:"""

WAYS: dict[Way, str] = {
    "offer": "through an offer that they accept",
    "right": "through a right that they gave earlier",
    "hostile": "by a hostile act that the rules decide",
    "gift": "by a gift that carries no duty",
}


def _limit(limit: Limit) -> str:
    return text(f"{limit.most:,} {limit.things}")


def all_limits() -> list[Limit]:
    """Some limits apply only to some input, so no action lists them. The files of the rules define them all."""
    defined = (each for file in declared("files") for each in vars(file).values() if isinstance(each, Limit))
    listed = (limit for action in offered_actions() for limit in action.LIMITS)
    return sorted({ALL_ACTIONS, *defined, *listed}, key=lambda limit: limit.things)


def _who(action: type[Action]) -> str:
    if action.PERMISSION != "player":
        return f"Only a {action.PERMISSION} may take it."
    if not action.AFFECTS:
        return "A player may take it. It does not change other players' people, land, money or troops."
    return f"A player may take it. It can affect other players {series(WAYS[way] for way in action.AFFECTS)}."


def _ways_to_take(action: type[Action]) -> str:
    slash = [code(f"/{command.name}") for command in COMMANDS.values() if command.needs == action.NAME]
    lines = [
        f"Command: {code(f'regnal act CAMPAIGN {action.NAME} JSON')}",
        f"Route: {code(f'POST …/actions/{action.NAME}')}",
        *([f"Discord: {series(slash)}"] if slash else []),
    ]
    return "\\\n".join(lines)


def _action(action: type[Action]) -> Iterator[str]:
    shapes = Shapes(action.model_json_schema())
    yield heading(3, text(label(action.NAME)), action.NAME)
    yield from map(text, (action.__doc__ or "").split("\n\n"))
    limits = action.LIMITS and f" Each player may have at most {series(map(_limit, action.LIMITS), 'and')}."
    yield _who(action) + (limits or "")
    yield "\n".join(shapes.fields(shapes.whole, without=Action.model_fields))
    yield _ways_to_take(action)


def _blocks() -> Iterator[str]:
    common = Shapes(Action.model_json_schema())
    yield INTRODUCTION
    yield "\n".join(common.fields(common.whole))
    yield "## Limits"
    yield "Each player has these limits. They are far above what real play needs, and do not apply to moderators."
    yield "\n".join(f"- {_limit(limit)}" for limit in all_limits())
    yield "In a game without years, a limit for one year applies to each calendar month."
    everything = sorted(offered_actions(), key=lambda action: label(action.NAME))
    by_title: dict[str, list[type[Action]]] = {subject.title: [] for subject in parts_in("api").values()}
    for action in everything:
        subject = parts_in("api").get(action.subject())
        by_title.setdefault((subject and subject.title) or label(action.subject()), []).append(action)
    for title, actions in by_title.items():
        if actions:
            yield f"## {text(title)}"
            yield " · ".join(f"[{text(label(action.NAME))}](#{action.NAME})" for action in actions)
            yield from (block for action in actions for block in _action(action))


REFERENCE = Reference("actions", lambda: page(_blocks()))
