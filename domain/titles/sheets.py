"""The titles of a position, their past holders, and the oaths of its houses."""

from typing import Annotated

from msgspec import structs
from pydantic import Field

from domain.core.fields import Name, Year
from domain.core.refusals import require
from domain.dynasty.intake import Intake, PositionRow
from domain.dynasty.people import Character, Dynasty
from domain.realm.grants import Share
from domain.realm.territories import Territory
from domain.titles.conferring import RegnalNumber, require_head, require_lands, require_rank, require_title, with_forms
from domain.titles.fealty import Fealty, FealtySworn
from domain.titles.forms import usual_form
from domain.titles.lands import attach
from domain.titles.module import TITLES, TitleRules
from domain.titles.passing import give
from domain.titles.ranks import OFFICE, likely_rank, likely_rank_in_engine_2
from domain.titles.swearing import require_liege
from domain.titles.titles import (
    Departure,
    Passing,
    Tenure,
    TenureRecorded,
    Title,
    TitleAbolished,
    TitleDefined,
    TitleLaw,
)


def _title(intake: Intake, name: str, field: str) -> Title:
    found = intake.find_title(name)
    require(found, "no_title", f"There is no title called {name}.", field)
    assert found
    return found


class TitleEntry(PositionRow):
    name: Name
    rank: Name | None = None
    """By default, what its name suggests."""
    holder: Name | None = None
    since: Year | None = None
    number: RegnalNumber | None = None
    passes: Passing | None = None
    """By default an office passes by appointment, a head's title with the seat, and any other by its own law."""
    law: TitleLaw | None = None
    dynasty: Name | None = None
    """The house with whose seat it passes."""
    under: Name | None = None
    territories: Annotated[list[Name], Field(max_length=500)] = []
    abolished: bool = False
    male_form: Name | None = None
    female_form: Name | None = None
    """What a man and a woman who hold it are called. Common pairs, such as King and Queen, need not be given."""

    @property
    def forms(self) -> tuple[str, str, str]:
        return self.name, self.male_form or usual_form(self.name, "M"), self.female_form or usual_form(self.name, "F")

    @property
    def is_an_office(self) -> bool:
        return (self.rank or likely_rank(self.name, TitleRules.ranks)).casefold() == OFFICE

    def enter(self, intake: Intake) -> None:
        state, scene = intake.state, intake.scene
        intake.require_module(TITLES, "name")
        intake.once("name", Title, self.name.casefold())
        # Two rows for a King and a Queen are two titles.
        if (known := intake.find_title(self.name)) and not intake.is_new(known):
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
        require(not (holder and self.abolished), "abolished", "An abolished title has no holder.", "holder")
        require((self.since or state.year) <= state.year, "year", f"That is after {state.year}.", "since")
        under = require_title(state, _title(intake, self.under, "under").id, "under").id if self.under else None
        lands = dict.fromkeys(intake.named(Territory, name, "territories").id for name in self.territories)
        require_lands(state, None, holder.id if holder else None, lands, "territories")
        id, seat = state[Title].next_id, house.id if house and passes == "seat" else None
        new = Title(id, self.name, rank, passes, self.law or "male_preference", seat, under)
        scene.record(TitleDefined.of(with_forms(new, self.male_form, self.female_form), "untold"))
        intake.remember(Title, id, self.name)
        intake.forms |= {form.casefold(): id for form in self.forms}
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


class PastHolderEntry(PositionRow):
    title: Name
    holder: Name
    began: Year | None = None
    ended: Year | None = None
    ended_by: Departure | None = None
    number: RegnalNumber | None = None

    def enter(self, intake: Intake) -> None:
        state = intake.state
        intake.require_module(TITLES, "title")
        held, holder = _title(intake, self.title, "title"), intake.person(self.holder, "holder")
        theirs = (tenure for tenure in state[Tenure].where("holder", holder.id) if tenure.title_id == held.id)
        if any(self.began in (None, tenure.began) and not intake.is_new(tenure) for tenure in theirs):
            return
        years = [year for year in (self.began, self.ended, state.year) if year is not None]
        message = f"A title is gained before it is lost, and neither is after the campaign's year, {state.year}."
        require(years == sorted(years), "bad_years", message, "began")
        by = self.ended_by or ("death" if not holder.alive and self.ended == holder.died else "unknown")
        past = (self.began, self.ended, by, self.number, True)
        intake.scene.record(TenureRecorded(Tenure(state[Tenure].next_id, held.id, holder.id, "standing", *past)))


class FealtyEntry(PositionRow):
    dynasty: Name
    liege: Name
    """A title, or else a house. “House” before the name settles any doubt."""
    share: Share = 0
    command: bool = True

    def enter(self, intake: Intake) -> None:
        state = intake.state
        intake.require_module(TITLES, "dynasty")
        sworn, crown = intake.named(Dynasty, self.dynasty, "dynasty"), intake.find_title(self.liege)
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
