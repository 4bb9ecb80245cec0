"""A sealed order that takes months, such as a march, is opened one stage at a time. So its goal stays secret."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from domain.core.lookups import Lookup
from domain.core.records import Records
from domain.core.state import State
from domain.core.years import Date

Input = dict[str, Any]


@dataclass(frozen=True)
class Stages:
    # The field that names what is ordered, such as "army". A player's new order for it replaces their old one.
    about: str
    # Given the whole order: the input of the stage that lasts until the month of this date is over.
    stage: Callable[[State, Input, Date], Input]
    # Given the whole order and its latest stage, which has been opened: whether no more stages should follow.
    is_over: Callable[[Records, Input, Input], bool]
    # Why a stage must not be carried out although the rules allow it, if that is so.
    obstacle: Callable[[State, Input], str | None]


STAGES: Lookup[str, Stages] = Lookup(lambda subject: subject.stages)
