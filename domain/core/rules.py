"""What a module and its house rules are made of. `domain.campaign.game` puts them together.

To give a subject a switch and house rules, write a `module.py` with a `Rules` class and a `Module`, and name that in
`Subject(module=...)`. Every command loads that file, so it must import no actions. Read the rules with the class's
method `of`, which takes the state or a reader. The tables that new campaigns open with go in a `defaults.toml` beside
it, whose keys are fields of the class. Logs that recorded no tables use those in the subject's `engine_1.py`.

A module that is off has no action, phase, page, menu or rule. Its aftermath still keeps its records correct, so that
it can be switched on again.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Protocol, Self

from pydantic import Field

from domain.core.lookups import all_subjects
from domain.core.words import Words

MAX_MONTHS = 60
PLAIN_WORDS = Words()


def rule(group: str, meaning: str, **limits: Any) -> Any:
    """Marks a field as a house rule. Its setting, form, schema and line on the rules page follow."""
    return Field(description=meaning, json_schema_extra={"x-group": group}, **limits)


def switch(meaning: str) -> Any:
    """Marks the rule that turns a module on. It has the module's name."""
    return rule("Modules", meaning)


class _Governed(Protocol):
    @property
    def rules(self) -> "Rules": ...


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Each module extends this. A field's default is how campaigns played before it existed, and never changes."""

    MODULES: ClassVar[tuple["Module", ...]] = ()

    years: Annotated[bool, switch("Moderators advance the calendar, a year at a time.")] = True
    beacon: Annotated[
        bool,
        rule(
            "Dice",
            "Mix the public drand beacon into every draw. A player who watches with regnal witness then "
            "knows that not even the host could foresee the dice.",
        ),
    ] = False
    months: tuple[str, ...] = ()
    """The names of the months, in order, up to 60. With none, time moves a whole year at once."""
    words: Words = PLAIN_WORDS
    """The words that pages and the chronicle use. A new word for the currency, a house or a head drops the old one's
    singular or plural, so give the new one too if it differs.

    The API, the columns of exports and most refusals keep Regnal's own words.
    """

    @classmethod
    def of(cls, state: _Governed) -> Self:
        rules = state.rules
        assert isinstance(rules, cls)
        return rules

    def name_for(self, key: str) -> str:
        """The name of a good. The module that has goods overrides this."""
        return key

    def plays(self, module: "Module") -> bool:
        return bool(getattr(self, module.name))

    @cached_property
    def subjects_off(self) -> frozenset[str]:
        return frozenset(subject for module in self.MODULES if not self.plays(module) for subject in module.subjects)


@dataclass(frozen=True)
class Module:
    """A part of a game that a campaign can switch off."""

    name: str
    title: str
    rules: type[Rules]
    needs: tuple["Module", ...] = ()
    # Its built-in rolls that use a skill, as a subclass of `RollSkills` in `dynasty/skillset.py`.
    roll_skills: type[Any] | None = None
    # A game file that is the first to fill in one of these keys switches the module on, unless it says otherwise.
    switched_on_by: tuple[str, ...] = ()

    @property
    def subjects(self) -> tuple[str, ...]:
        """The subjects that it switches on and off."""
        return tuple(name for name, subject in all_subjects().items() if subject.module is self)


YEARS = Module("years", "Years", Rules)
