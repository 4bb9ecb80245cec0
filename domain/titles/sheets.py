"""The sheets of titles, their past holders, and the oaths of houses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, Self

from msgspec import structs
from pydantic import Field

from domain.core.fields import Name, Year
from domain.core.refusals import require
from domain.core.sheets import Addition, Cells, Column, IdOf, Naming, Position, PositionRow
from domain.core.state import State
from domain.dynasty.intake import Intake, name_of
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.sheets import LAW
from domain.realm.grants import Share
from domain.realm.territories import Territory
from domain.titles.conferring import RegnalNumber, require_head, require_lands, require_rank, require_title, with_forms
from domain.titles.fealty import Fealty, FealtySworn
from domain.titles.forms import usual_form
from domain.titles.lands import Appanage, attach
from domain.titles.module import TITLES, TitleRules
from domain.titles.passing import give
from domain.titles.ranks import OFFICE, likely_rank, likely_rank_in_engine_2
from domain.titles.swearing import require_liege
from domain.titles.titles import (
    PASSINGS,
    Departure,
    Passing,
    Tenure,
    TenureRecorded,
    Title,
    TitleAbolished,
    TitleDefined,
    TitleLaw,
    in_order,
)

NUMBER = Column("regnal number", written_as="ordinal")
_PASSES = {
    "seat": "seat,with the seat,house",
    "law": "law,own law,hereditary",
    "appointment": "appointment,appointed,elected",
}


def _forms(state: State) -> dict[str, int]:
    return {form.casefold(): held.id for held in state[Title] for form in held.forms}


def _find_title(intake: Intake, name: str) -> Title | None:
    """Finds a title by its own name, or else by its male or female form."""
    by_form = intake.kept(_forms).get(name.casefold())
    return intake.find(Title, name) or intake.state[Title].get(by_form if intake.state.engine >= 3 else None)


def by_any_form(titles: "Sequence[Title | TitleEntry]") -> dict[str, str]:
    """Maps every form of a title's name to the title's own name.

    An own name wins over another title's male or female form.
    """
    forms = {form.casefold(): held.name for held in titles for form in held.forms}
    return forms | {held.name.casefold(): held.name for held in titles}


def _title(intake: Intake, name: str, field: str) -> Title:
    found = _find_title(intake, name)
    require(found, "no_title", f"There is no title called {name}. Check its spelling, or add a row for it.", field)
    assert found
    return found


class TitleEntry(PositionRow):
    SHEET = "titles"
    CALLED = "Titles,Offices"
    GUIDE = (
        "Only the name is needed. Passes: seat, law or appointment. Under: another title. Separate lands by “;”.\n"
        "With no rank, a title gets the one that its name suggests, or else lord.\n"
        "By default an office passes by appointment, a head's title with the seat, and others by male preference.\n"
        "Number: the regnal number of its holder, such as 2 or II. A reign that is over belongs in Past holders."
    )
    MODULE = TITLES
    CARRIES = (Title, Appanage)
    CAUSES = {"no_title": ("titles", "under")}

    name: Annotated[Name, Column("title,office", names=Title)]
    rank: Name | None = None
    """By default, what its name suggests."""
    holder: Annotated[Name | None, Column("held by,current holder", names=Character)] = None
    since: Annotated[Year | None, Column("from,began")] = None
    number: Annotated[RegnalNumber | None, NUMBER] = None
    passes: Annotated[Passing | None, Column("passes by,passing", spellings=_PASSES)] = None
    """By default an office passes by appointment, a head's title with the seat, and any other by its own law."""
    law: Annotated[TitleLaw | None, LAW] = None
    dynasty: Annotated[Name | None, Column("house,seat of", names=Dynasty)] = None
    """The house with whose seat it passes."""
    under: Annotated[Name | None, Column("held of,liege", names=Title)] = None
    territories: Annotated[list[Name], Field(max_length=500), Column("lands,territory", names=Territory)] = []
    abolished: bool = False
    male_form: Annotated[Name | None, Column("masculine form,male title")] = None
    female_form: Annotated[Name | None, Column("feminine form,female title")] = None
    """What a man and a woman who hold it are called. Common pairs, such as King and Queen, need not be given."""

    @property
    def forms(self) -> tuple[str, str, str]:
        return self.name, self.male_form or usual_form(self.name, "M"), self.female_form or usual_form(self.name, "F")

    @property
    def is_an_office(self) -> bool:
        return (self.rank or likely_rank(self.name, TitleRules.ranks)).casefold() == OFFICE

    def enter(self, intake: Intake) -> None:
        state, scene = intake.state, intake.scene
        intake.once("name", Title, self.name.casefold())
        # Two rows for a King and a Queen are two titles.
        if (known := _find_title(intake, self.name)) and not intake.is_new(known):
            same = {"rank": (self.rank or "").casefold() == known.rank, "passes": self.passes == known.passes}
            same |= {"male_form": self.male_form in known.forms, "female_form": self.female_form in known.forms}
            self.compare(known.name, holder=intake.means(self.holder, known.holder), law=self.law == known.law, **same)
            return
        suggested = likely_rank if state.engine >= 3 else likely_rank_in_engine_2
        rank = (self.rank or suggested(self.name, TitleRules.of(state).ranks)).casefold()
        require_rank(state, rank)
        house = intake.named(Dynasty, self.dynasty, "dynasty") if self.dynasty else None
        holder = intake.living(self.holder, "holder") if self.holder else None
        passes = self.passes or self._likely_passing(intake, rank, holder)
        if passes == "seat":
            holder = holder or state[Character].get(house.head if house else None)
            if holder:
                require_head(state, holder.id, "holder")
                message = f"{holder.name} is not the head of House {self.dynasty}."
                require(house is None or house.head == holder.id, "not_head", message, "dynasty")
        message = "An abolished title has no holder. Leave the holder empty."
        require(not (holder and self.abolished), "abolished", message, "holder")
        intake.require_past(self.since, "since")
        under = require_title(state, _title(intake, self.under, "under").id, "under").id if self.under else None
        lands = dict.fromkeys(intake.named(Territory, name, "territories").id for name in self.territories)
        require_lands(state, None, holder.id if holder else None, lands, "territories")
        id, seat = state[Title].next_id, house.id if house and passes == "seat" else None
        new = Title(id, self.name, rank, passes, self.law or "male_preference", seat, under)
        scene.record(TitleDefined.of(with_forms(new, self.male_form, self.female_form), "untold"))
        intake.remember(Title, id, self.name)
        intake.kept(_forms).update({form.casefold(): id for form in self.forms})
        if holder:
            give(scene, state[Title][id], holder.id, "standing")
            (tenure,) = state[Tenure].where("title_id", id)
            scene.record(TenureRecorded(structs.replace(tenure, began=self.since, number=self.number)))
        if self.abolished:
            scene.record(TitleAbolished(id))
        for territory in () if self.abolished else lands:
            attach(scene, state[Title][id], territory, told=False)

    def _likely_passing(self, intake: Intake, rank: str, holder: Character | None) -> Passing:
        if self.law:
            return "law"
        if rank == OFFICE:
            return "appointment"
        return "seat" if self.dynasty or (holder and intake.state[Dynasty].where("head", holder.id)) else "law"

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        tenures, lands = {each.id: each for each in position.all(Tenure)}, defaultdict[int, list[int]](list)
        for carried in position.all(Appanage):
            lands[carried.title_id].append(carried.territory)
        for held in position.all(Title):
            tenure = tenures.get(held.tenure or 0)
            yield cls.cells(
                held,
                name=held.id,
                since=tenure and tenure.began,
                number=tenure and tenure.number,
                law=held.law if held.passes == "law" else None,
                territories=lands[held.id],
                abolished=held.abolished is not None,
                male_form=held.worded_for("M"),
                female_form=held.worded_for("F"),
            )

    @classmethod
    def added(cls, state: State, record: Title) -> Addition:
        held = f"held by {name_of(state, record.holder)}" if record.holder else "vacant"
        return Addition("title", record.name, f"{record.rank}, {held}, passes {PASSINGS[record.passes]}")

    @classmethod
    def names_of(cls, record: Title) -> list[Naming]:
        return [(record.KIND, form.casefold()) for form in reversed(record.forms)]

    @classmethod
    def in_order(cls, rows: Sequence[Self]) -> Iterable[int]:
        """Sorts the rows so that each title comes after the title that it is held under."""
        places, names = {row.name: index for index, row in reversed(list(enumerate(rows)))}, by_any_form(rows)
        above = {n: {places.get(names.get((row.under or "").casefold(), ""))} - {None} for n, row in enumerate(rows)}
        try:
            return [index for index in TopologicalSorter(above).static_order() if index is not None]
        except CycleError:
            return range(len(rows))  # the first row of the loop is refused, for naming a title that is not there yet


class PastHolderEntry(PositionRow):
    SHEET = "past_holders"
    CALLED = "Past holders,Former holders"
    GUIDE = "One row for each. The years may be empty. Ended by: death, abdication or deposition."
    MODULE = TITLES
    CARRIES = (Tenure,)
    CAUSES = {"no_title": ("titles", "title")}

    title: Annotated[Name, Column("office", names=Title)]
    holder: Annotated[Name, Column("name,character,held by", names=Character)]
    began: Annotated[Year | None, Column("from,since")] = None
    ended: Annotated[Year | None, Column("to,until")] = None
    ended_by: Departure | None = None
    number: Annotated[RegnalNumber | None, NUMBER] = None

    def enter(self, intake: Intake) -> None:
        state = intake.state
        held, holder = _title(intake, self.title, "title"), intake.person(self.holder, "holder")
        theirs = (tenure for tenure in state[Tenure].where("holder", holder.id) if tenure.title_id == held.id)
        if any(self.began in (None, tenure.began) and not intake.is_new(tenure) for tenure in theirs):
            return
        years = [year for year in (self.began, self.ended, state.year) if year is not None]
        present = state.rules.words.year(state.year)
        message = f"A title is gained before it is lost, and neither is after the campaign's year, {present}."
        require(years == sorted(years), "bad_years", message, "began")
        by = self.ended_by or ("death" if not holder.alive and self.ended == holder.died else "unknown")
        past = (self.began, self.ended, by, self.number, True)
        intake.scene.record(TenureRecorded(Tenure(state[Tenure].next_id, held.id, holder.id, "standing", *past)))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        return (cls.cells(past, title=past.title_id) for past in in_order(position.all(Tenure)) if past.ended_by)

    @classmethod
    def added(cls, state: State, record: Tenure) -> Addition | None:
        told = Addition("past holder", state[Title][record.title_id].name, name_of(state, record.holder))
        return told if record.of_old else None


class FealtyEntry(PositionRow):
    SHEET = "fealty"
    CALLED = "Fealty,Oaths"
    GUIDE = "Liege: a title, or a house written as “House Name”. Share: the liege's percent of its tax."
    MODULE = TITLES
    CARRIES = (Fealty,)
    ENDED = "The oath of {dynasty} to {liege}"
    CAUSES = {"no_liege": ("titles", "liege")}

    dynasty: Annotated[Name, Column("house,vassal,sworn house", names=Dynasty)]
    liege: Annotated[Name, Column("sworn to,lord,title")]
    """A title, or else a house. “House” before the name settles any doubt."""
    share: Annotated[Share, Column("liege's share,percent,tribute", written_as="percent")] = 0
    command: Annotated[bool, Column("warriors")] = True

    def enter(self, intake: Intake) -> None:
        state = intake.state
        sworn, crown = intake.named(Dynasty, self.dynasty, "dynasty"), _find_title(intake, self.liege)
        intake.once("dynasty", Fealty, sworn.id)
        bare = self.liege.casefold().removeprefix("house ")
        lord = None if crown else intake.find(Dynasty, bare) or intake.find(Dynasty, self.liege)
        require(crown or lord, "no_liege", f"There is no title or house called {self.liege}.", "liege")
        to = (crown.id if crown else None, lord.id if lord else None)
        if known := state[Fealty].get(sworn.id):
            same = {"share": self.share == known.share, "command": self.command == known.command}
            self.compare(f"The oath of House {sworn.name}", liege=to == (known.title_id, known.liege), **same)
            return
        require_liege(state, sworn, *to, "liege")
        intake.scene.record(FealtySworn(sworn.id, *to, self.share, self.command, imported=True))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        for oath in position.all(Fealty):
            crown = position.get(Title, oath.title_id)
            liege = crown.name if crown else f"House {position.one(Dynasty, oath.to.id).name}"
            yield cls.cells(oath, dynasty=oath.id, liege=liege)

    @classmethod
    def added(cls, state: State, record: Fealty) -> Addition:
        liege = state.tables[record.to.kind][record.to.id].title
        return Addition("oath", state[Dynasty][record.id].name, f"to {liege}, with {record.share}% of its tax")

    def kinds(self, id_of: IdOf) -> dict[str, str]:
        return super().kinds(id_of) | {"liege": Title.KIND if id_of(Title.KIND, self.liege) else Dynasty.KIND}

    def key(self, id_of: IdOf) -> tuple[Any, ...]:
        crown = id_of(Title.KIND, self.liege)
        return id_of(Dynasty.KIND, self.dynasty), crown, None if crown else id_of(Dynasty.KIND, self.liege)

    @classmethod
    def keys_of(cls, record: Fealty) -> list[tuple[Any, ...]]:
        return [(record.id, record.title_id, record.liege)]
