"""The houses and marriages of a position."""

from typing import Annotated

from pydantic import Field

from domain.core.facts import Fact, fact
from domain.core.fields import MAX_MONEY, MemberId, Name, Year
from domain.core.refusals import require
from domain.core.state import State
from domain.dynasty.houses import HouseFounded, LawAdopted, NameList, NameListsSet
from domain.dynasty.intake import Intake, PositionRow
from domain.dynasty.marriage import Marriage
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import DEFAULT_LAW, Character, Dynasty, Law
from domain.dynasty.players import HouseHandedOver, PlayerAssigned
from domain.dynasty.regency import RegentNominated
from domain.dynasty.roster import record_marriage, seat_by_seniority
from domain.dynasty.succession import HeirDesignated, seat
from domain.lifecycle.exemptions import ExemptionSet
from domain.realm.abeyance import Abeyance, EstateInAbeyance
from domain.realm.treasury import UNCLAIMED, MoneyGranted
from domain.titles.cadets import CadetBranchFounded

Balance = Annotated[int, Field(ge=0, le=MAX_MONEY)]
OPENING = "An opening balance"


class HouseEntry(PositionRow):
    name: Name
    law: Law | None = None
    head: Name | None = None
    """By default, the first in the house's senior line."""
    heir: Name | None = None
    """Whom the head has named, ahead of the law."""
    regent: Name | None = None
    """Who rules if the head is ever under age or captive."""
    player: MemberId | None = None
    exempt: bool = False
    sons_names: NameList = []
    daughters_names: NameList = []
    vacant: bool = False
    estate_of: Name | None = None
    """The dead head whose lands and money wait for a vacant seat to be filled."""
    estate_money: Balance = 0
    cadet_of: Name | None = None
    """The house that it is a branch of."""

    def enter(self, intake: Intake) -> None:
        scene, dynasty = intake.scene, intake.find(Dynasty, self.name)
        intake.once("name", Dynasty, self.name.casefold())
        if dynasty and not intake.is_new(dynasty):
            self._compare_with(intake, dynasty)
            return
        id = dynasty.id if dynasty else intake.state[Dynasty].next_id
        if not dynasty:
            scene.record(HouseFounded(id, self.name, imported=True))
            intake.remember(Dynasty, id, self.name)
        if self.law and self.law != DEFAULT_LAW:
            scene.record(LawAdopted(id, self.law))
        if self.player:
            handed = scene.record(HouseHandedOver(id, self.player))
            for person in intake.state[Character].where("dynasty", id) if intake.state.engine >= 2 else ():
                if person.alive and person.player is None:
                    scene.record(PlayerAssigned(person.id, self.player), handed)
        if self.cadet_of:
            self._branch(intake, id, intake.named(Dynasty, self.cadet_of, "cadet_of"))
        if self.exempt:
            scene.record(ExemptionSet(True, dynasty=id))
        if self.sons_names or self.daughters_names:
            scene.record(NameListsSet(id, tuple(self.sons_names), tuple(self.daughters_names)))
        if self.vacant or self.estate_of:
            self._leave_vacant(intake, id)
        else:
            self._seat(intake, id)
        if self.regent:
            intake.scene.record(RegentNominated(id, intake.person(self.regent, "regent").id))

    def _branch(self, intake: Intake, id: int, parent: Dynasty) -> None:
        elder: int | None = parent.id
        while elder:
            require(elder != id, "loop", "No house is a branch of itself, directly or through others.", "cadet_of")
            elder = intake.state[Dynasty][elder].cadet_of
        intake.scene.record(CadetBranchFounded(id, parent.id, imported=True))

    def _compare_with(self, intake: Intake, known: Dynasty) -> None:
        head = intake.state[Character].get(known.head)
        estate = next((estate for estate in intake.state[Abeyance] if estate.dynasty == known.id), None)
        self.compare(
            f"House {known.name}",
            head=intake.means(self.head, known.head),
            heir=intake.means(self.heir, head.heir if head else None),
            law=self.law == known.law,
            regent=intake.means(self.regent, known.nominated_regent),
            sons_names=tuple(self.sons_names) == known.sons_names,
            daughters_names=tuple(self.daughters_names) == known.daughters_names,
            exempt=self.exempt == known.exempt,
            vacant=self.vacant == (known.seat == "vacant"),
            estate_of=intake.means(self.estate_of, estate.id if estate else None),
            estate_money=self.estate_money == (estate.money if estate else 0),
        )

    def _member(self, intake: Intake, id: int, ref: str, field: str) -> Character:
        person = intake.living(ref, field)
        require(person.living_in == id, "outsider", f"{person.name} is not of House {self.name}.", field)
        return person

    def _seat(self, intake: Intake, id: int) -> None:
        if self.head:
            seat(intake.scene, id, self._member(intake, id, self.head, "head").id, "standing")
        else:
            seat_by_seniority(intake.scene, id)
        head = intake.state[Character].get(intake.state[Dynasty][id].head)
        if self.heir and not (head and head.heir and head.heir == intake.ids.get(self.heir)):
            heir = self._member(intake, id, self.heir, "heir")
            require(head and head is not heir, "own_heir", "An heir needs a head, who is someone else.", "heir")
            assert head
            require(not head.heir, "two_heirs", f"{head.name}'s own row names another heir.", "heir")
            require(heir.legitimate, "illegitimate", f"{heir.name} is not legitimate.", "heir")
            intake.scene.record(HeirDesignated(head.id, heir.id))

    def _leave_vacant(self, intake: Intake, id: int) -> None:
        require(not (self.head or self.heir), "not_vacant", "A vacant seat has no head and no heir.", "head")
        if self.estate_of:
            late = intake.person(self.estate_of, "estate_of")
            require(not late.alive, "alive", f"{late.name} is alive.", "estate_of")
            intake.once("estate_of", EstateInAbeyance, late.id)
            intake.scene.record(EstateInAbeyance(late.id, id, (), self.estate_money))
        if self.estate_money:
            require(self.estate_of, "no_estate", "Say whose estate this money is.", "estate_money")
            intake.scene.record(MoneyGranted(None, UNCLAIMED, self.estate_money, OPENING))


@fact("marriage_dated")
class MarriageDated(Fact, frozen=True):
    id: int
    began: int | None
    ended: int | None

    def apply(self, state: State) -> None:
        state[Marriage].edit(self.id, began=self.began, ended=self.ended)


class MarriageEntry(PositionRow):
    character: Name
    spouse: Name
    began: Year | None = None
    divorced: bool = False
    ended: Year | None = None
    childrens_dynasty: Name | None = None

    def enter(self, intake: Intake) -> None:
        state = intake.state
        one, other = intake.person(self.character, "character"), intake.person(self.spouse, "spouse")
        require(one is not other, "close_kin", "No one marries themselves.", "spouse")
        theirs = (state[Marriage][id] for id in one.marriages if id in other.marriages)
        if older := [marriage for marriage in theirs if not intake.is_new(marriage)]:
            self._compare_with(intake, older, f"The marriage of {one.name} and {other.name}")
            return
        intake.once("spouse", Marriage, frozenset((one.id, other.id)), self.divorced, self.began)
        if one.alive and other.alive and not self.divorced:
            require(self.ended is None, "not_ended", "Both are alive, so only a divorce can have ended it.", "ended")
            for person, field in ((one, "character"), (other, "spouse")):
                message = f"{person.name} would have more living spouses than the house rules allow."
                require(len(person.spouses) < FamilyRules.of(state).spouses, "already_married", message, field)
        years = [year for year in (self.began, self.ended, state.year) if year is not None]
        message = f"A marriage begins before it ends, and neither is after the campaign's year, {state.year}."
        require(years == sorted(years), "bad_years", message, "began")
        dynasty = intake.named(Dynasty, self.childrens_dynasty, "childrens_dynasty") if self.childrens_dynasty else None
        id = record_marriage(intake.scene, one, other, self.divorced, dynasty.id if dynasty else None)
        if len(years) > 1:
            ended = state[Marriage][id].ended if self.ended is None else self.ended
            intake.scene.record(MarriageDated(id, self.began, ended))

    def _compare_with(self, intake: Intake, theirs: list[Marriage], subject: str) -> None:
        """A couple may have married more than once. The marriage most like this row is the one meant."""
        house = intake.find(Dynasty, self.childrens_dynasty or "")
        likenesses = (
            {
                "began": self.began == known.began,
                "divorced": self.divorced == (known.ended_by == "divorce"),
                "ended": self.ended == known.ended,
                "childrens_dynasty": house is not None and house.id == known.childrens_dynasty,
            }
            for known in theirs
        )
        self.compare(subject, **max(likenesses, key=lambda agrees: sum(agrees.values())))
