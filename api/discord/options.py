"""A slash command's options, made from its form as a page's fields are, and read back as the form's input."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import starmap
from typing import Any

from api.discord.interactions import Option
from api.web.forms import Field, fields_of, input_from
from application.orders.sealing import may_be_sealed, may_repeat
from domain.core.refusals import Refused
from integrations.discord.all_commands import COMMANDS
from integrations.discord.answering import OPTION_NAMES
from integrations.discord.calls import Command
from integrations.discord.messages import clipped

STRING, INTEGER, BOOLEAN = 3, 4, 5
IN_SERVERS_AND_DIRECT_MESSAGES = [0, 1]
MAX_CHOICES, MAX_DESCRIPTION = 25, 100
# Discord has no lists, so a list is this many options.
ROWS = 3
_PAIR = re.compile(r"([^\W\d][^,;:=\d]{0,120})[:=]?\s?(\d+)[\s,;]{0,3}")
# An option of every command that would otherwise answer in the channel, and takes no action.
PRIVATELY = Field("privately", "Privately", "tick", hint="Show the answer to you alone.")
# The options of every command whose action can be sealed.
SEALED = Field("sealed", "Sealed", "tick", hint="Give it as a sealed order, which is opened when time moves on.")
REPEAT = Field("repeat", "Repeat", "tick", hint="Give it as a sealed order for every month, until you withdraw it.")


def _leaves(field: Field) -> Iterator[tuple[str, Field]]:
    name = OPTION_NAMES.get(field.name, field.name)
    if field.control == "group":
        # Commands are the same for every campaign, and a group's parts, such as skills, may not be.
        example = "money 200, timber 3" if field.names else "melee 3, spy 2"
        yield name, replace(field, hint=f"Each name with its number, and commas between, such as: {example}")
    elif field.control != "rows":
        yield name, field
    elif not field.parts[0].parts:
        for row in range(ROWS):
            one = replace(
                field.parts[0],
                name=f"{field.name}.{row}",
                hint=field.hint or field.label,
                required=field.required and not row,
            )
            yield f"{name}_{row + 1}" if row else name, one


@cache
def options_of(name: str) -> dict[str, Field]:
    command = COMMANDS[name]
    fields = fields_of(command.form, {}, {}, lambda kind, id: str(id))
    offered = [
        each for each in fields if each.name == "on_behalf_of" or not (each.for_moderators or each.name == "post")
    ]
    leaves = dict(leaf for field in offered for leaf in _leaves(field))
    for option, applies in ((SEALED, may_be_sealed), (REPEAT, may_repeat)):
        if command.action and applies(command.action):
            leaves[option.name] = option
    return leaves | ({PRIVATELY.name: PRIVATELY} if command.answer and not command.private else {})


def _described(text: str) -> str:
    """Whole sentences, where they fit."""
    sentences = re.match(rf"(.{{1,{MAX_DESCRIPTION - 1}}}[.?])(?: |$)", text := " ".join(text.split()))
    return sentences[1] if sentences else clipped(text, MAX_DESCRIPTION)


def _declared(name: str, field: Field) -> dict[str, Any]:
    option = {
        "type": STRING,
        "name": name,
        "description": _described(field.hint or field.label),
        "required": field.required,
    }
    if field.control == "pick" or (field.names and field.control == "text"):
        return option | {"autocomplete": True}
    if field.control == "number":
        return option | {"type": INTEGER} | {f"{end}_value": limit for end, limit in field.limits.items()}
    choices = [{"name": text, "value": value} for value, text in field.choices if value]
    if field.control == "tick" or [choice["value"] for choice in choices] == ["true", "false"]:
        return option | {"type": BOOLEAN}
    return option | {"choices": choices} if 0 < len(choices) <= MAX_CHOICES else option


def declarations() -> list[dict[str, Any]]:
    """Every command, as Discord takes them. It wants required options first."""
    return [
        {
            "name": name,
            "description": _described(command.summary),
            "contexts": IN_SERVERS_AND_DIRECT_MESSAGES,
            "options": sorted(starmap(_declared, options_of(name).items()), key=lambda option: not option["required"]),
        }
        for name, command in sorted(COMMANDS.items())
    ]


def _pairs(option: str, text: str, hint: str) -> dict[str, str]:
    if re.sub(_PAIR, "", text).strip(" ,;"):
        raise Refused("bad_pairs", f"{option}: Give each name with its number, such as: {hint.rpartition(': ')[2]}")
    pairs = [(name.strip().lower(), number) for name, number in _PAIR.findall(text)]
    if len(dict(pairs)) < len(pairs):
        raise Refused("bad_pairs", f"{option}: One name is given twice.")
    return dict(pairs)


def input_of(command: Command, given: Sequence[Option]) -> dict[str, Any]:
    typed, groups = dict[str, str](), dict[str, dict[str, str]]()
    for option in given:
        field = options_of(command.name).get(option.name)
        if field is None:
            raise Refused("old_command", "That command has changed. The host should run `regnal discord` again.")
        text = str(option.value).lower() if isinstance(option.value, bool) else str(option.value)
        if field.control == "group":
            groups[field.name] = _pairs(option.name, text, field.hint)
        else:
            typed[field.name] = text
    return input_from(command.form, typed) | groups
