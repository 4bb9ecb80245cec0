"""The betrothals, wards and hostages of a position."""

from domain.core.fields import Line, Money, Name, Year
from domain.core.refusals import require
from domain.dynasty.intake import Intake, PositionRow
from domain.dynasty.people import Dynasty
from domain.ties.betrothals import Betrothal, BetrothalOffered
from domain.ties.betrothing import dowry_goes_to, promise, require_free_to_promise
from domain.ties.module import TIES
from domain.ties.wards import Kind, Wardship, WardshipSet, require_keepable


class BetrothalEntry(PositionRow):
    suitor: Name
    to: Name
    childrens_dynasty: Name | None = None
    dowry: Money | None = None
    payer: Name | None = None
    terms: Line | None = None

    def enter(self, intake: Intake) -> None:
        state = intake.state
        intake.require_module(TIES, "suitor")
        suitor, to = couple = intake.person(self.suitor, "suitor").id, intake.person(self.to, "to").id
        theirs = state[Betrothal].where("suitor", suitor) + state[Betrothal].where("to", suitor)
        if known := [tie for tie in theirs if tie.other(suitor) == to and not intake.is_new(tie)]:
            self.compare("This betrothal", dowry=self.dowry == known[-1].dowry, terms=self.terms == known[-1].terms)
            return
        house = (
            intake.named(Dynasty, self.childrens_dynasty, "childrens_dynasty").id if self.childrens_dynasty else None
        )
        require_free_to_promise(state, couple, house, ("suitor", "to"))
        require(bool(self.dowry) == bool(self.payer), "no_payer", "Give both a dowry and who pays it.", "payer")
        payer = intake.person(self.payer, "payer").id if self.payer else None
        terms = (house, self.terms, self.dowry or 0, payer, dowry_goes_to(state, couple, payer) if payer else None)
        betrothal = Betrothal(state[Betrothal].next_id, suitor, to, "offered", state.year, *terms)
        intake.scene.record(BetrothalOffered(betrothal, agreed=True))
        promise(intake.scene, betrothal)


class WardEntry(PositionRow):
    ward: Name
    guardian: Name
    kind: Kind
    began: Year | None = None
    until: Year | None = None
    terms: Line | None = None

    def enter(self, intake: Intake) -> None:
        state = intake.state
        intake.require_module(TIES, "ward")
        ward, guardian = intake.person(self.ward, "ward").id, intake.person(self.guardian, "guardian").id
        if known := [tie for tie in state[Wardship].where("ward", ward) if not intake.is_new(tie)]:
            tie = known[-1]
            self.compare(f"This {tie.kind}", guardian=guardian == tie.guardian, until=self.until == tie.until)
            return
        require_keepable(state, ward, guardian, self.kind, self.until)
        began = state.year if self.began is None else self.began
        require(began <= state.year, "year", f"That is after {state.year}.", "began")
        kept = Wardship(state[Wardship].next_id, ward, guardian, self.kind, "kept", began, self.until, self.terms)
        intake.scene.record(WardshipSet(kept))
