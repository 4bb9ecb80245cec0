"""The sheet of houses. It is here because a house's row also holds its exemption, its estate and its elder line."""

from collections.abc import Iterator
from typing import Annotated

from domain.core.fields import MemberId, Name
from domain.core.refusals import require
from domain.core.sheets import Addition, Cells, Column, Position, PositionRow
from domain.core.state import State
from domain.dynasty.houses import HouseFounded, LawAdopted, NameList, NameListsSet
from domain.dynasty.intake import Intake, name_of
from domain.dynasty.people import DEFAULT_LAW, Character, Dynasty, Law
from domain.dynasty.players import HouseHandedOver, PlayerAssigned
from domain.dynasty.regency import RegentNominated
from domain.dynasty.roster import seat_by_seniority
from domain.dynasty.sheets import LAW, PLAYER
from domain.dynasty.succession import HeirDesignated, seat
from domain.lifecycle.exemptions import ExemptionSet
from domain.realm.abeyance import Abeyance, EstateInAbeyance
from domain.realm.sheets import OPENING, Balance
from domain.realm.treasury import UNCLAIMED, MoneyGranted
from domain.titles.cadets import CadetBranchFounded


class HouseEntry(PositionRow):
    SHEET = "houses"
    CALLED = "Houses,Dynasties,Clans,Families"
    GUIDE = (
        "Law: male preference, absolute, male only, ultimogeniture, seniority or appointment.\n"
        "Player: they also get those of the house's living members who have no player.\n"
        "Estate of: a dead head whose land and money wait for the vacant seat to be filled."
    )
    CARRIES = (Dynasty, Abeyance)
    FIRST = ("name", "head", "heir", "law", "player", "regent", "sons_names", "daughters_names")

    name: Annotated[Name, Column("house,dynasty,clan,family", names=Dynasty)]
    law: Annotated[Law | None, LAW] = None
    head: Annotated[Name | None, Column("head of house,leader,ruler", names=Character)] = None
    """By default, the first in the house's senior line."""
    heir: Annotated[Name | None, Column("designated heir", names=Character)] = None
    """Whom the head has named, ahead of the law."""
    regent: Annotated[Name | None, Column(names=Character)] = None
    """Who rules if the head is ever under age or captive."""
    player: Annotated[MemberId | None, PLAYER] = None
    exempt: bool = False
    sons_names: Annotated[NameList, Column("sons' names,son's names")] = []
    daughters_names: Annotated[NameList, Column("daughter's names")] = []
    vacant: bool = False
    estate_of: Annotated[Name | None, Column(names=Character)] = None
    """The dead head whose lands and money wait for a vacant seat to be filled."""
    estate_money: Balance = 0
    cadet_of: Annotated[Name | None, Column("branch of,cadet branch of", names=Dynasty)] = None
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

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        estates = {estate.dynasty: estate for estate in position.all(Abeyance)}
        for house in position.all(Dynasty):
            head, estate = position.get(Character, house.head), estates.get(house.id)
            waiting = {"estate_of": estate and estate.id, "estate_money": estate and estate.money}
            seat = {"heir": head and head.heir, "regent": house.nominated_regent, "vacant": house.seat == "vacant"}
            yield cls.cells(house, name=house.id, **seat, **waiting)

    @classmethod
    def added(cls, state: State, record: Dynasty) -> Addition:
        seat = f"headed by {name_of(state, record.head)}" if record.head else record.seat
        return Addition("house", record.name, f"{seat}, {record.law.replace('_', ' ')}")
