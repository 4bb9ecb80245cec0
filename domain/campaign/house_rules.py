"""Changing the rules. Each change records the whole rulebook, tables included, and applies from then on."""

from collections.abc import Iterator
from dataclasses import replace
from inspect import get_annotations
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import create_model

from domain.campaign.game import PRESETS, HouseRules, Preset, Rulebook
from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, values_of
from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.fields import Form, Line
from domain.core.refusals import Problem, Refused, require
from domain.core.rules import YEARS
from domain.core.scene import Scene
from domain.core.state import ENGINE, ONLY, State
from domain.orders.phases import only_sealed_flaws

SWITCHES = {
    name: hint
    for name, hint in get_type_hints(HouseRules, include_extras=True).items()
    if get_origin(hint) is Annotated
}

if TYPE_CHECKING:
    RuleChanges = Form
else:
    RuleChanges = create_model(
        "RuleChanges",
        __base__=Form,
        **{name: (hint | None, None) for name, hint in SWITCHES.items()},
    )


def meaning_of(rule: str) -> str:
    return str(get_args(SWITCHES[rule])[1].description)


def group_of(rule: str) -> str:
    return str(get_args(SWITCHES[rule])[1].json_schema_extra["x-group"])


def rules_in_play(rules: HouseRules) -> list[str]:
    """The house rules of the modules that are on, without the modules' own switches."""
    own = (
        name
        for module in rules.MODULES
        if module is not YEARS and rules.plays(module)
        for name in get_annotations(module.rules)
    )
    return [name for name in dict.fromkeys((*own, "beacon")) if name in SWITCHES and group_of(name) != "Modules"]


def amended(rules: HouseRules, preset: Preset | None, changes: RuleChanges, engine: int = ENGINE) -> HouseRules:
    bundle: dict[str, Any] = dict(PRESETS[preset]) if preset else {}
    if engine < 2:
        bundle.pop("matchmaking", None)
    return replace(rules, **bundle | changes.model_dump(exclude_none=True))


def rule_flaws(rules: HouseRules) -> Iterator[tuple[str, Problem]]:
    """Rules that cannot hold together, each with its refusal's code."""
    if 0 < rules.last_birth_age < rules.majority:
        message = "The last age for a birth is below the age of majority."
        yield "no_fertile_age", Problem("rules.last_birth_age", message)
    if rules.oldest_new < rules.youngest_main:
        yield "no_new_mains", Problem("rules.oldest_new", "That is below the least age of a main character.")
    yield from (("not_sealable", problem) for problem in only_sealed_flaws(rules))
    for module in filter(rules.plays, rules.MODULES):
        for needed in (needed for needed in module.needs if not rules.plays(needed)):
            message = f"“{module.title}” needs “{needed.title}”. Switch {module.name} off, or {needed.name} on."
            yield "module_needed", Problem(f"rules.{needed.name}", message)


def check_rules(rules: HouseRules) -> None:
    for code, (where, what) in rule_flaws(rules):
        raise Refused(code, what, where)


def _as_told(rule: str, value: object) -> str:
    setting = ("on" if value else "off") if isinstance(value, bool) else value
    if isinstance(value, tuple):
        setting = ", ".join(value) or "empty"
    return f"{rule} is now {setting}".replace("_", " ")


def _with_formulas(stored: dict[str, Any]) -> dict[str, Any]:
    """From version 2, a named table's `players` can be a formula. Every earlier number is one already."""
    return stored


@fact("rules_adopted", _with_formulas)
class RulesAdopted(Fact, frozen=True):
    rules: HouseRules
    changed: tuple[Prose, ...] = ()

    def apply(self, state: State) -> None:
        state[Rulebook].put(Rulebook(ONLY, self.rules))

    def tell(self) -> Telling | None:
        told = (
            _as_told(name, getattr(self.rules, name)) if name in SWITCHES else f"new {name}" for name in self.changed
        )
        return (f"The rules changed: {'; '.join(told)}.",) if self.changed else None


def _current_rules(records: VisibleRecords, given: Input) -> Input:
    return {"rules": values_of(records.rules, *rules_in_play(records.rules))}


@action("set_rules", "moderator", label="Change the house rules")
class SetRules(Ruling):
    """Change house rules from now on. Past years still audit under the rules that they were played by."""

    EDITS = Edits(_current_rules, partial=True)

    reason: Line = "House rules"
    preset: Preset | None = None
    """A bundle of rules, applied before any that are set one by one."""
    rules: RuleChanges = RuleChanges.blank()
    """The rules to change. The others stay as they are."""

    def check(self, state: State, actor: Actor) -> None:
        rules = amended(HouseRules.of(state), self.preset, self.rules, state.engine)
        require(rules != state.rules, "no_change", "Those rules are already in force.")
        check_rules(rules)

    def decide(self, scene: Scene) -> None:
        old = HouseRules.of(scene.state)
        new = amended(old, self.preset, self.rules, scene.state.engine)
        changed = sorted(name for name in SWITCHES if getattr(old, name) != getattr(new, name))
        scene.record(RulesAdopted(new, tuple(changed)))
