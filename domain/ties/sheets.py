"""The sheets of betrothals, and of wards and hostages."""

from collections.abc import Iterator
from itertools import permutations
from typing import Annotated, Any

from domain.core.fields import Line, Money, Name, Year
from domain.core.refusals import require
from domain.core.sheets import Addition, Cells, Column, Position, PositionRow
from domain.core.state import State
from domain.dynasty.intake import Intake, name_of
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.sheets import CHILDRENS_HOUSE
from domain.ties.betrothals import Betrothal, BetrothalOffered
from domain.ties.betrothing import dowry_goes_to, promise, require_free_to_promise
from domain.ties.module import TIES
from domain.ties.wards import Kind, Wardship, WardshipSet, require_keepable


class BetrothalEntry(PositionRow):
    SHEET = "betrothals"
    CALLED = "Betrothals"
    GUIDE = "The dowry is paid at the wedding, by a payer of either family."
    MODULE = TIES
    CARRIES = (Betrothal,)
    KEY = ("suitor", "to")
    ENDED = "The betrothal of {suitor} and {to}"

    suitor: Annotated[Name, Column("character,name,groom", names=Character)]
    to: Annotated[Name, Column("betrothed,betrothed to,bride", names=Character)]
    childrens_dynasty: Annotated[Name | None, CHILDRENS_HOUSE] = None
    dowry: Money | None = None
    payer: Annotated[Name | None, Column("paid by", names=Character)] = None
    terms: Line | None = None

    def enter(self, intake: Intake) -> None:
        state = intake.state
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

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        return (cls.cells(tie, dowry=tie.dowry or None) for tie in position.all(Betrothal) if tie.status == "promised")

    @classmethod
    def added(cls, state: State, record: Betrothal) -> Addition:
        return Addition("betrothal", " and ".join(name_of(state, id) for id in record.couple))

    @classmethod
    def left_out(cls, record: Betrothal) -> str | None:
        return "Unpaid dowries" if record.owed else None

    @classmethod
    def keys_of(cls, record: Betrothal) -> list[tuple[Any, ...]]:
        return list(permutations(record.couple)) if record.status == "promised" else []


class WardEntry(PositionRow):
    SHEET = "wards"
    CALLED = "Wards,Hostages,Wards and hostages"
    GUIDE = "Kind: ward or hostage. Until: the year in which they go home, if one is agreed."
    MODULE = TIES
    CARRIES = (Wardship,)
    KEY = ("ward", "guardian")
    ENDED = "The time of {ward} as a {kind}"

    ward: Annotated[Name, Column("hostage,character,name", names=Character)]
    guardian: Annotated[Name, Column("keeper,held by", names=Character)]
    kind: Annotated[Kind, Column("type")]
    began: Annotated[Year | None, Column("from,since")] = None
    until: Year | None = None
    terms: Line | None = None

    def enter(self, intake: Intake) -> None:
        state = intake.state
        ward, guardian = intake.person(self.ward, "ward").id, intake.person(self.guardian, "guardian").id
        if known := [tie for tie in state[Wardship].where("ward", ward) if not intake.is_new(tie)]:
            tie = known[-1]
            self.compare(f"This {tie.kind}", guardian=guardian == tie.guardian, until=self.until == tie.until)
            return
        require_keepable(state, ward, guardian, self.kind, self.until)
        began = state.year if self.began is None else self.began
        intake.require_past(began, "began")
        kept = Wardship(state[Wardship].next_id, ward, guardian, self.kind, "kept", began, self.until, self.terms)
        intake.scene.record(WardshipSet(kept))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        return (cls.cells(tie) for tie in position.all(Wardship) if tie.status == "kept")

    @classmethod
    def added(cls, state: State, record: Wardship) -> Addition:
        return Addition(record.kind, name_of(state, record.ward), f"kept by {name_of(state, record.guardian)}")

    @classmethod
    def keys_of(cls, record: Wardship) -> list[tuple[Any, ...]]:
        return [(record.ward, record.guardian)] if record.status == "kept" else []
