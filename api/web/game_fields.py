"""A form's fields as the campaign's game has them: its skills, its named tables and its words."""

from collections.abc import Mapping
from typing import Any

from api.web.forms import Field, schema_of
from domain.campaign.game import HouseRules
from domain.campaign.opening import Open
from domain.core.fields import Form
from domain.dynasty.skillset import key_of
from domain.game_file.changing import ChangeGame


def offer(field: Field, names: list[str], none: str = "—") -> None:
    """What was typed stays on offer, so that a refusal can point at it."""
    field.value = next((name for name in names if key_of(name) == key_of(field.value)), field.value)
    field.control = "choice"
    field.choices = [("", none), *((name, name) for name in dict.fromkeys([*names, field.value]) if name)]


def offer_skills(field: Field, rules: HouseRules, none: str = "—") -> None:
    field.value = skill.name if (skill := rules.skill_named(field.value)) else field.value
    offer(field, [skill.name for skill in rules.skills], none)


def _levels(group: Field, typed: object, errors: Mapping[str, str], rules: HouseRules) -> list[Field]:
    given, parts = typed if isinstance(typed, dict) else {}, []
    for skill in rules.skills:
        name, level = f"{group.name}.{skill.key}", str(given.get(skill.key) or given.get(skill.name) or "")
        part = Field(name, skill.name, "number", level, skill.meaning, error=errors.get(name), placeholder="0")
        part.limits = {"min": 0, "max": rules.cap_of(skill)}
        parts.append(part)
    return parts


def offer_names(field: Field, typed: object, rules: HouseRules) -> None:
    """For a field with `x-names`. One is picked from those names, or in a group each of them has a number."""
    names: list[str] = getattr(rules, field.names)
    if field.control != "group":
        offer(field, names, "Choose…" if field.required else "—")
        return
    given = {key_of(name): str(amount) for name, amount in typed.items()} if isinstance(typed, dict) else {}
    for name in names:
        part = Field(f"{field.name}.{name}", name, "number", given.get(key_of(name), ""), placeholder="0")
        part.limits = {"min": 0}
        field.parts.append(part)


def in_this_game(
    form: type[Form], fields: list[Field], values: Mapping[str, Any], errors: Mapping[str, str], rules: HouseRules
) -> list[Field]:
    # A whole game is too much for the record of an action. The rules page shows it.
    fields = [field for field in fields if (form, field.name) not in ((Open, "game"), (ChangeGame, "parts"))]
    reword = rules.words.reword
    for field in (inner for top in fields for inner in top.flat()):
        field.label, field.hint = reword(field.label), reword(field.hint)
        if field.is_year and rules.words.era_before:
            field.hint = f"{field.hint} For {rules.words.year(-9)}, type -9.".strip()
        field.choices = [(value, reword(text)) for value, text in field.choices]
        field.error = field.error and rules.words.reword_house_names(field.error)
    for field in fields:
        schema = schema_of(form)["properties"][field.name]
        if field.names:
            offer_names(field, values.get(field.name), rules)
        elif schema.get("x-skill"):
            offer_skills(field, rules)
        elif schema.get("title") == "Skills" and "properties" in schema:
            field.parts = _levels(field, values.get(field.name), errors, rules)
    return fields
