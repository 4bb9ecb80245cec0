"""The sheets of the state, its lands and its purses."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Self

from pydantic import Field

from domain.core.actions import Action
from domain.core.fields import MAX_MONEY, Name, Year
from domain.core.refusals import require
from domain.core.sheets import Addition, Cells, Column, Position, PositionRow
from domain.core.state import ONLY, Calendar, State
from domain.dynasty.intake import Intake, name_of
from domain.dynasty.people import Character
from domain.realm.abeyance import Abeyance, free_balance
from domain.realm.tax import Realm, StateDeclared
from domain.realm.tenure import LandGranted, grant_to, lords_of, powers_over, terms_in_words, would_loop
from domain.realm.territories import (
    POWERS,
    Grant,
    Power,
    SetYield,
    Source,
    Territory,
    TerritoryPassed,
    Yield,
    create_territory,
)
from domain.realm.treasury import UNCLAIMED, MoneyGranted, Treasury, balance

Balance = Annotated[int, Field(ge=0, le=MAX_MONEY)]
OPENING = "An opening balance"


def _lord(intake: Intake, ref: str, field: str) -> Character:
    """The lord whom a row names. That is someone living, or a dead head whose estate waits for a successor."""
    person = intake.person(ref, field)
    return person if person.id in intake.state[Abeyance] else intake.living(ref, field)


def _set_yield(state: State, row: Cells, amount: int) -> tuple[type[Action], dict[str, Any]]:
    return SetYield, {"territory": row["name"], "yearly_yield": amount}


class GameEntry(PositionRow):
    SHEET = "game"
    CALLED = "Game,Campaign"
    GUIDE = (
        "One row: the year, the state's name if one has been declared, and money that nobody inherited.\n"
        "The year must be one that the campaign has reached since it opened."
    )
    CARRIES = (Realm,)

    year: Year | None = None
    state: Annotated[Name | None, Column("realm,state name")] = None
    """The name of the state, if one has been declared."""
    unclaimed: Balance = 0

    def enter(self, intake: Intake) -> None:
        state = intake.state
        intake.once("year", GameEntry)
        if self.state and ONLY not in state[Realm]:
            intake.scene.record(StateDeclared(self.state))
        if self.unclaimed and UNCLAIMED not in state[Treasury]:
            intake.scene.record(MoneyGranted(None, UNCLAIMED, self.unclaimed, OPENING))
        if self.year is not None:
            message = (
                f"This is the position in {state.rules.words.year(self.year)}, "
                f"and the campaign is in {state.rules.words.year(state.year)}. Ages would be wrong. "
                "Correct the file's year, or import it into a new campaign."
            )
            require(state[Calendar][ONLY].opened <= self.year <= state.year, "year", message, "year")
        self.compare(
            "The game",
            state=any(realm.name == self.state for realm in state[Realm]),
            unclaimed=self.unclaimed == free_balance(state, UNCLAIMED),
        )

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        purse, realm = position.get(Treasury, UNCLAIMED), position.get(Realm, ONLY)
        unclaimed = (purse.balance if purse else 0) - sum(estate.money for estate in position.all(Abeyance))
        yield {"year": position.year, "state": realm and realm.name, "unclaimed": unclaimed}

    @classmethod
    def added(cls, state: State, record: Realm) -> Addition:
        return Addition("state", record.name)


class TerritoryEntry(PositionRow):
    SHEET = "territories"
    CALLED = "Territories,Lands,Holdings,Provinces"
    GUIDE = "Source: land, people or trade. The overlord is who holds it of no one."
    CARRIES = (Territory,)
    KEY = ("name",)

    name: Annotated[Name, Column("territory,land,province", names=Territory)]
    source: Annotated[Source, Column("kind")] = "land"
    yearly_yield: Annotated[Yield | None, Column("yield,income,tax", change=_set_yield)] = None
    overlord: Annotated[Name | None, Column("holder,owner,held by,ruler", names=Character)] = None
    """Who holds it of no one. Its grants lead down from them."""

    def enter(self, intake: Intake) -> None:
        state, scene = intake.state, intake.scene
        intake.once("name", Territory, self.name.casefold())
        if known := intake.find(Territory, self.name):
            overlord = next(iter(lords_of(state, known.id)), None)
            self.compare(
                known.name,
                source=self.source == known.source,
                yearly_yield=self.yearly_yield == known.yearly_yield,
                overlord=intake.means(self.overlord, overlord),
            )
            return
        lord = _lord(intake, self.overlord, "overlord") if self.overlord else None
        holder = lord.id if lord and lord.alive else None
        id = create_territory(scene, self.name, self.source, self.yearly_yield, holder)
        intake.remember(Territory, id, self.name)
        if lord and not lord.alive:
            scene.record(TerritoryPassed(id, None, lord.id, "standing"))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        overlords = {grant.territory: grant.liege for grant in reversed(position.all(Grant))}
        for land in position.all(Territory):
            yield cls.cells(land, name=land.id, overlord=overlords.get(land.id, land.possessor))

    @classmethod
    def added(cls, state: State, record: Territory) -> Addition:
        detail = f"yields {record.yearly_yield:,}, held by {name_of(state, record.holder)}"
        return Addition("territory", record.name, detail)


_POWERS = {"tax": "tax,taxing", "grant": "grant,granting,granting onward", "command": "command,military command"}


class GrantEntry(PositionRow):
    SHEET = "grants"
    CALLED = "Grants,Vassals"
    GUIDE = (
        "Share: the liege's percent, such as 25. Powers: any of tax, grant and command, or none. Empty is tax.\n"
        "A spreadsheet stores 100% as 1, so a share of exactly 1 is refused. Type 100, or 0.01.\n"
        "Grants need a state. Name one in the Game sheet, unless it has been declared already."
    )
    CARRIES = (Grant,)
    KEY = ("territory", "vassal")
    ENDED = "The grant of {territory} to {vassal}"
    CAUSES = {
        "no_state": ("game", ""),
        "not_found": ("territories", "territory"),
        "not_holder": ("grants", "territory"),
    }

    territory: Annotated[Name, Column("land,province", names=Territory)]
    liege: Annotated[Name, Column("lord,from", names=Character)]
    vassal: Annotated[Name, Column("to", names=Character)]
    share: Annotated[int, Field(ge=0, le=100), Column("liege's share,percent", written_as="percent")]
    """The liege's part of the tax, in percent."""
    powers: Annotated[list[Power], Field(max_length=len(POWERS)), Column(spellings=_POWERS)] = ["tax"]

    def enter(self, intake: Intake) -> None:
        state, territory = intake.state, intake.named(Territory, self.territory, "territory")
        known = grant_to(state, territory.id, intake.person(self.vassal, "vassal").id)
        if known and not intake.is_new(known):
            self.compare(
                f"This grant of {territory.name}",
                liege=intake.means(self.liege, known.liege),
                share=self.share == known.share,
                powers=set(self.powers) == set(known.powers),
            )
            return
        liege, vassal = _lord(intake, self.liege, "liege"), _lord(intake, self.vassal, "vassal")
        message = "Land is granted only once a state is declared. Add a Game sheet, with its name in a State column."
        require(state[Realm], "no_state", message, "territory")
        message = f"{liege.name} is neither the overlord of {territory.name} nor the vassal of its last grant."
        require(territory.possessor == liege.id, "not_holder", message, "liege")
        message = f"{liege.name} needs the power to grant, and can pass on only powers of their own."
        require(
            {"grant", *self.powers} <= set(powers_over(state, territory.id, liege.id)), "no_power", message, "powers"
        )
        message = f"{vassal.name} would be their own liege, directly or through others."
        # A second grant between the same two people cannot make a new loop, so the slow check is skipped.
        link = (Grant, liege.id, vassal.id)
        require(link in intake.marks or not would_loop(state, liege.id, vassal.id), "loop", message, "vassal")
        intake.marks.add(link)
        powers = tuple(power for power in POWERS if power in self.powers)
        intake.scene.record(LandGranted(state[Grant].next_id, territory.id, liege.id, vassal.id, self.share, powers))

    @classmethod
    def added(cls, state: State, record: Grant) -> Addition:
        between = f"from {name_of(state, record.liege)} to {name_of(state, record.vassal)}"
        terms = terms_in_words(record.share, record.powers)
        return Addition("grant", state[Territory][record.territory].name, f"{between}, {terms}")

    @classmethod
    def in_order(cls, rows: Sequence[Self]) -> Iterable[int]:
        """Sorts the rows so that each territory's grants run from its overlord down."""
        places = {(grant.territory.casefold(), grant.vassal): index for index, grant in enumerate(rows)}
        order: dict[int, None] = {}
        for start in range(len(rows)):
            chain: dict[int, None] = {}
            index: int | None = start
            while index is not None and index not in order and index not in chain:
                chain[index] = None
                index = places.get((rows[index].territory.casefold(), rows[index].liege))
            order |= dict.fromkeys(reversed(chain))
        return order


class BalanceEntry(PositionRow):
    SHEET = "balances"
    CALLED = "Balances,Treasuries,Treasury,Purses,Money"
    GUIDE = "Whole units. A house's treasury is the sum of its members'."
    CARRIES = (Treasury,)

    character: Annotated[Name, Column("name,holder", names=Character)]
    balance: Annotated[Balance, Column("amount,money,gold")]

    def enter(self, intake: Intake) -> None:
        person = intake.person(self.character, "character")
        intake.once("character", Treasury, person.id)
        if person.id in intake.state[Treasury]:
            self.compare(f"{person.name}'s purse", balance=self.balance == balance(intake.state, person.id))
        elif self.balance:
            intake.scene.record(
                MoneyGranted(None, intake.living(self.character, "character").id, self.balance, OPENING)
            )

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        purses = position.all(Treasury)
        return (cls.cells(purse, character=purse.id) for purse in purses if purse.balance and purse.id != UNCLAIMED)

    @classmethod
    def added(cls, state: State, record: Treasury) -> Addition:
        return Addition("balance", name_of(state, record.id) if record.id else "Unclaimed", f"{record.balance:,}")
