"""The year's turn. Its phases are listed in `order.py`."""

from domain.campaign.months import see_out_the_year
from domain.campaign.order import TURN, run
from domain.core.actions import Action, Rolling, Ruling, action
from domain.core.actors import Actor
from domain.core.draws import RequestCancelled, draws_of
from domain.core.fields import MAX_YEAR, Year
from domain.core.lookups import all_subjects
from domain.core.refusals import require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import PassesTime, Turn, YearBegan, month_of, months_in_year


@action("advance", "moderator")
class Advance(PassesTime, Rolling):
    """Advance one year: ageing, childhood, old age, yearly tables, births, succession, tax and dues.

    In a game with months, any that are left pass first.
    """

    QUEUED = True

    from_year: Year
    """The year that is ending. Asking twice for the same year gives one turn."""
    carry_over: bool = False
    """Go ahead although a moderator is holding a battle. Open plots and duels always carry on in the new year."""

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return rules.years

    def months_passed(self, state: State) -> int:
        return months_in_year(state) - month_of(state) + 1

    def done_as(self, state: State) -> int | None:
        return next((turn.id for turn in state[Turn].where("year", self.from_year + 1)), None)

    def repeats(self, pending: Action) -> bool:
        return isinstance(pending, Advance) and pending.from_year == self.from_year

    def check(self, state: State, actor: Actor) -> None:
        message = (
            f"The campaign is in {state.rules.words.year(state.year)}, "
            f"so it cannot advance from {state.rules.words.year(self.from_year)}. "
            "Check the year, and try again."
        )
        require(self.from_year == state.year, "wrong_year", message, "from_year")
        require(state.year < MAX_YEAR, "end_of_time", f"The calendar ends in {MAX_YEAR}.")
        playing = (subject for name, subject in all_subjects().items() if name not in state.rules.subjects_off)
        waiting = not self.carry_over and any(held(state) for subject in playing for held in subject.unfinished)
        message = "A moderator is holding a battle. Fight it or let it go ahead first, or advance and carry it over."
        require(not waiting, "unfinished_business", message, "carry_over")

    def decide(self, scene: Scene) -> None:
        see_out_the_year(scene)
        scene.record(YearBegan(self.from_year + 1, scene.action))
        run(TURN, scene)


@action("cancel_request", "moderator")
class CancelRequest(Ruling):
    """Cancel a turn or roll that is stuck waiting for its dice. The audit shows that you did."""

    INTERRUPTS = True

    def check(self, state: State, actor: Actor) -> None:
        require(draws_of(state).pending, "nothing_pending", "Nothing is waiting for dice.")

    def decide(self, scene: Scene) -> None:
        pending = draws_of(scene.state).pending
        assert pending
        scene.record(RequestCancelled(pending.action))
