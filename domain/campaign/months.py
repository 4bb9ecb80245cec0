"""Months, in a game that has them. They date the news and move armies. Ages and tax keep to the year's turn."""

from typing import Annotated

from pydantic import Field

from domain.campaign.order import aftermath, month_begins
from domain.core.actions import Rolling, action
from domain.core.actors import Actor
from domain.core.fields import Year
from domain.core.refusals import require
from domain.core.rules import MAX_MONTHS, Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import Month, MonthBegan, PassesTime, date_in_words, month_of, months_in_year


def begin_next_month(scene: Scene) -> None:
    state, number = scene.state, month_of(scene.state) + 1
    scene.record(MonthBegan(state[Month].next_id, number, state.rules.months[number - 1], scene.action))
    month_begins(scene)


def see_out_the_year(scene: Scene) -> None:
    """The months that are left all happen, so that a turn which comes early leaves no army on the road."""
    while month_of(scene.state) < months_in_year(scene.state):
        begin_next_month(scene)
        aftermath(scene)


@action("next_month", "moderator", label="Begin the next month")
class NextMonth(PassesTime, Rolling):
    """Begin the next month. After the last, advance the year."""

    from_year: Year
    """The year of the month that is ending."""
    from_month: Annotated[int, Field(ge=1, le=MAX_MONTHS)]
    """The month that is ending, counted from 1. Asking twice for the same month moves on once."""

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return rules.years and bool(rules.months)

    def months_passed(self, state: State) -> int:
        return 1

    def done_as(self, state: State) -> int | None:
        begun = state[Month].where("year", self.from_year)
        return next((month.action for month in begun if month.number == self.from_month + 1), None)

    def check(self, state: State, actor: Actor) -> None:
        now = date_in_words(state.rules, state.year, month_of(state))
        fits = (self.from_year, self.from_month) == (state.year, month_of(state))
        message = f"It is {now}, which is month {month_of(state)}. Someone may have moved time on already."
        require(fits, "wrong_month", message, "from_month")
        message = f"{now} is the last month, and leads to the year's turn. Advance the year."
        require(self.from_month < months_in_year(state), "last_month", message, "from_month")

    def decide(self, scene: Scene) -> None:
        begin_next_month(scene)
