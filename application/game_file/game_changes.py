"""What a change of game would do, before it is made."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from msgspec import Struct

from application.application import Application
from application.aside import aside
from application.hidden_text import masked, masking_refusals
from domain.campaign.game import HouseRules
from domain.campaign.order import aftermath
from domain.core.actors import HOST, Actor
from domain.core.lookups import declared
from domain.core.playing import EXTREMES, trying
from domain.custom_fields.own_fields import FieldDefined
from domain.dynasty.skillset import key_of
from domain.game_file.changing import ChangeGame, SkillRetired, changed_parts, lost_skills
from domain.game_file.unstated import unskilled_in_words, unskilled_rolls
from domain.own_rules.effects import Figure, compare, general_tables, tolls_of_new_tables
from domain.own_rules.life_tables import LifeTable


class Effect(Struct, frozen=True):
    changes: list[str]
    # The keys and names of the skills that go.
    lost_skills: dict[str, str]
    figures: list[Figure]
    game: HouseRules


def _said(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or "none"
    return ("on" if value else "off") if isinstance(value, bool) else "none" if value in ("", None) else str(value)


def _fate(was: dict[str, Any] | None, now: dict[str, Any] | None) -> str:
    """Of a row that has a name, such as a skill or a table."""
    if was and now:
        renamed = was["name"] != now["name"]
        return f"{was['name']} is renamed {now['name']}" if renamed else f"{now['name']} is changed"
    return f"{was['name']} is removed" if was else f"{(now or {})['name']} is added"


def _differences(key: str, old: object, new: object) -> Iterator[str]:
    if old == new:
        return
    key = key.replace("_", " ")
    if isinstance(old, dict) and isinstance(new, dict):
        alike = defaultdict[str, list[str]](list)
        for part in old | new:
            for line in _differences(part, old.get(part), new.get(part)):
                where, _, what = line.partition(": ")
                alike[what].append(where)
        yield from (f"{key} ({', '.join(keys)}): {what}" for what, keys in alike.items())
    elif isinstance(old, tuple) and isinstance(new, tuple) and not all(isinstance(row, str) for row in old + new):
        if not all("name" in row for row in old + new):
            yield f"{key}: new rows."
            return
        # A skill that is renamed is still known by its first name.
        was, now = ({key_of(row.get("first_called") or row["name"]): row for row in rows} for rows in (old, new))
        changed = (name for name in was | now if was.get(name) != now.get(name))
        yield from (f"{key}: {_fate(was.get(name), now.get(name))}." for name in changed)
    else:
        before, after = _said(old), _said(new)
        yield f"{key}: {before} becomes {after}." if len(before + after) < 300 else f"{key}: a new list."


@aside
def effect_of_change(application: Application, campaign: str, input: object, actor: Actor = HOST) -> Effect:
    """Refuses whatever `change_game` itself would."""
    action = application.prepare(campaign, ChangeGame.NAME, input, actor)
    assert isinstance(action, ChangeGame)
    state = application.ledger.copy_of_state(campaign)
    with masking_refusals(application, campaign):
        action.admit(state, actor)
        old, new, yearly = HouseRules.of(state), action.game(state), general_tables(state)
        effects = [line for effects_of in declared("game_effects") for line in effects_of(state, new)]
        with trying(state, action, actor, EXTREMES[0], aftermath) as scene:
            retired, made = scene.recorded(SkillRetired), scene.recorded(FieldDefined)
            tolls = list(tolls_of_new_tables(state, old))
    was, now = asdict(old), asdict(new)
    changes = [line for part in changed_parts(old, new) for line in _differences(part, was[part], now[part])]
    changes = [line[0].upper() + line[1:] for line in changes]
    changes += effects
    changes += [str(fact.tell()[0]) for fact in retired.values()]
    changes += [f"A field called {field.name} is made, for the tables to use." for field in made.values()]
    if set(unskilled_rolls(new)) - set(unskilled_rolls(old)):
        changes.append(unskilled_in_words(new))
    altered = {table.key for table in set(old.named_tables) ^ set(new.named_tables)}
    lives = [LifeTable(rules, list(yearly.values()), altered) for rules in (old, new)]
    figures = [*tolls, *(compare(*lives) if old.lifecycle and new.lifecycle else ())]
    lost = {skill.key: skill.name for skill in lost_skills(old, new)}
    changes, figures = masked(application, campaign, (changes, figures))
    return Effect(changes, lost, [figure for figure in figures if figure.before != figure.after], new)
