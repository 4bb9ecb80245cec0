"""A spy's mission and report. Both are for the spy's player alone, and no correction undoes them."""

from typing import Literal

from msgspec import Struct

from domain.core.facts import Fact, Mention, Prose, Telling, fact
from domain.core.records import SecretRecord, record
from domain.core.state import State
from domain.core.years import Date
from domain.dynasty.people import who
from domain.orders.records import Terms
from domain.scouting.module import Outcome


class Errand(Struct, frozen=True):
    spy: int
    # The spy's house, whose limit it counts against.
    dynasty: int
    # A house or an army.
    target: Mention
    player: int
    due: Date


@record("mission", lasting=True)
class Mission(SecretRecord, frozen=True):
    """Its id is that of the action that sent the spy."""

    errand: Errand
    status: Literal["waiting", "recalled", "over"] = "waiting"

    @property
    def title(self) -> str:
        return f"mission {self.id}"

    @property
    def owner(self) -> int:
        return self.errand.player

    @property
    def counted_in(self) -> Date | None:
        return None if self.status == "recalled" else self.errand.due


Span = tuple[int, int]
"""A rough number: it is at least the first, and less than the second."""


class MarchFound(Struct, frozen=True):
    army: int
    # Where everyone can see that it stands or is bound.
    seen: int
    moving: bool
    # If it has a secret goal beyond that: an exact answer has the goal, and a rough one the days of road to it.
    goal: int | None = None
    days: Span | None = None


class OrderFound(Struct, frozen=True):
    """An order that repeats. A rough answer has only its action."""

    action: str
    terms: Terms | None = None


class ValueFound(Struct, frozen=True):
    """A secret field. A rough answer has the span of a number, and of anything else only that it is filled in."""

    field: str
    subject: Mention
    value: str | None = None
    span: Span | None = None


class Findings(Struct, frozen=True):
    marches: tuple[MarchFound, ...] = ()
    orders: tuple[OrderFound, ...] = ()
    values: tuple[ValueFound, ...] = ()


@record("spy_report", lasting=True)
class SpyReport(SecretRecord, frozen=True):
    """It has its mission's id."""

    errand: Errand
    outcome: Outcome | Literal["not_sent"]
    # None if the spy was not sent, and then `why` says why not.
    roll: int | None = None
    margin: int | None = None
    why: Prose = ""
    findings: Findings = Findings()


@fact("spy_sent")
class SpySent(Fact, frozen=True):
    mission: Mission
    # The month that it is for, in words.
    when: Prose

    def apply(self, state: State) -> None:
        state[Mission].put(self.mission)

    def tell(self) -> Telling:
        errand = self.mission.errand
        sent = (Mention("member", errand.player), " sends ", who(errand.spy), " to spy on ", errand.target)
        return (*sent, f" (mission {self.mission.id}). The report comes when {self.when} begins.")


@fact("spy_recalled")
class SpyRecalled(Fact, frozen=True):
    id: int
    player: int

    def apply(self, state: State) -> None:
        state[Mission].edit(self.id, status="recalled")

    def tell(self) -> Telling:
        return (Mention("member", self.player), f" called off mission {self.id}.")


_ENDINGS = {
    "exact": " came back with an exact answer.",
    "rough": " came back with a rough answer.",
    "nothing": " learned nothing.",
    "exposed": " was exposed, and learned nothing.",
    "not_sent": " did not go. ",
}


@fact("spy_reported")
class SpyReported(Fact, frozen=True):
    report: SpyReport

    def apply(self, state: State) -> None:
        state[Mission].edit(self.report.id, status="over")
        state[SpyReport].put(self.report)

    def tell(self) -> Telling:
        errand, ending = self.report.errand, _ENDINGS[self.report.outcome] + self.report.why
        sent = (", whom ", Mention("member", errand.player), " sent to spy on ", errand.target)
        return (who(errand.spy), *sent, f",{ending}")

    @property
    def roll(self) -> int | None:
        return self.report.roll


@fact("spy_exposed")
class SpyExposed(Fact, frozen=True):
    """The one thing that scouting does in public."""

    spy: int
    target: Mention
    # The lord of an army, so that they are told.
    lord: int | None
    roll: int

    def tell(self) -> Telling:
        whose: Telling = (", the army of ", who(self.lord)) if self.lord else ()
        return (who(self.spy), " was seen spying on ", self.target, *whose, ".")
