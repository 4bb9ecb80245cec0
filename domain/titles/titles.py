"""Titles and offices, and who has held each."""

from collections.abc import Iterable
from typing import Annotated, Literal

from domain.core.actions import Action
from domain.core.facts import Fact, Mention, Telling, Term, fact
from domain.core.fields import Ref
from domain.core.records import Record, record
from domain.core.state import State
from domain.dynasty.control import players_behind
from domain.dynasty.people import Sex, house, who
from domain.titles.forms import usual_form

TitleId = Annotated[int, Ref("title")]
Passing = Literal["seat", "law", "appointment"]
TitleLaw = Literal["male_preference", "absolute", "male_only", "ultimogeniture", "seniority"]
Accession = Literal["standing", "succession", "appointment", "restoration"]
Departure = Literal["death", "abdication", "deposition", "restoration", "abolition", "unknown"]

TERMS = ("name", "rank", "passes", "law", "dynasty", "under", "male_form", "female_form")
PASSINGS: dict[Passing, str] = {
    "seat": "with the seat of its house",
    "law": "by a law of its own",
    "appointment": "by appointment",
}


@record("title", watched=("holder",))
class Title(Record, frozen=True):
    name: str
    rank: str
    passes: Passing
    law: TitleLaw
    # The house whose head holds it, if it passes with that house's seat.
    dynasty: int | None = None
    # The title that it is held of, whose holder may fill it.
    under: int | None = None
    holder: int | None = None
    tenure: int | None = None
    abolished: int | None = None
    # What a man and a woman who hold it are called, where that does not follow from its name.
    male_form: str | None = None
    female_form: str | None = None

    def worded_for(self, sex: Sex | None) -> str:
        if sex is None:
            return self.name
        return (self.male_form if sex == "M" else self.female_form) or usual_form(self.name, sex)

    @property
    def forms(self) -> tuple[str, str, str]:
        """Every name that it goes by."""
        return self.name, self.worded_for("M"), self.worded_for("F")

    @property
    def owner(self) -> int | None:
        return self.holder


@record("tenure")
class Tenure(Record, frozen=True):
    title_id: int
    holder: int
    how: Accession
    # Either year may be unknown, if it came from a file.
    began: int | None
    ended: int | None = None
    ended_by: Departure | None = None
    # A regnal number that was entered by hand or imported. Otherwise the number is counted.
    number: int | None = None
    # The tenure had already ended when the title was entered in Regnal.
    of_old: bool = False

    @property
    def owner(self) -> int:
        return self.title_id

    @property
    def identity(self) -> int:
        return self.title_id


def title(id: int, bearer: int | None = None) -> Mention:
    return Mention(Title.KIND, id, bearer)


def in_order(tenures: Iterable[Tenure]) -> list[Tenure]:
    """Sorts tenures by time. Imported past ones come first, by whichever of their years is known."""

    def place(tenure: Tenure) -> tuple[int, int, int]:
        year = tenure.ended if tenure.began is None else tenure.began
        return (0, tenure.id, 0) if tenure.of_old and year is None else (1, year or 0, tenure.id)

    tenures = list(tenures)
    return sorted((t for t in tenures if t.of_old), key=place) + [t for t in tenures if not t.of_old]


def tenures_of(state: State, id: int) -> list[Tenure]:
    return in_order(state[Tenure].where("title_id", id))


def end_tenure(state: State, id: int, by: Departure) -> None:
    if ending := state[Title][id].tenure:
        state[Tenure].edit(ending, ended=state.year, ended_by=by)
    state[Title].edit(id, holder=None, tenure=None)


@fact("title_defined")
class TitleDefined(Fact, frozen=True):
    id: int
    name: str
    rank: str
    passes: Passing
    law: TitleLaw
    dynasty: int | None = None
    under: int | None = None
    occasion: Literal["created", "changed", "untold"] = "created"
    male_form: str | None = None
    female_form: str | None = None

    @classmethod
    def of(cls, held: Title, occasion: Literal["created", "changed", "untold"]) -> "TitleDefined":
        return cls(held.id, occasion=occasion, **{field: getattr(held, field) for field in TERMS})

    def apply(self, state: State) -> None:
        terms = {field: getattr(self, field) for field in TERMS}
        if self.id in state[Title]:
            state[Title].edit(self.id, **terms)
        else:
            state[Title].put(Title(self.id, **terms))

    def tell(self) -> Telling | None:
        seat = (house(self.dynasty),) if self.dynasty else ("its next holder's ", Term("house"))
        ways: dict[Passing, Telling] = {
            "seat": ("with the seat of ", *seat),
            "law": (f"by a law of its own ({self.law.replace('_', ' ')})",),
            "appointment": ("by appointment",),
        }
        under: Telling = (", under the ", title(self.under)) if self.under else ()
        told = ("The title of ", title(self.id), f" was {self.occasion}. It passes ", *ways[self.passes], *under, ".")
        return None if self.occasion == "untold" else told


@fact("title_vacated")
class TitleVacated(Fact, frozen=True):
    title_id: int
    after: int
    by: Departure
    level: int

    def apply(self, state: State) -> None:
        end_tenure(state, self.title_id, self.by)

    def tell(self) -> Telling | None:
        if self.by == "deposition":
            return (who(self.after), " is no longer ", title(self.title_id, self.after), ", and the title is vacant.")
        return ("The title of ", title(self.title_id, self.after), " fell vacant after ", who(self.after), ".")


@fact("title_abolished")
class TitleAbolished(Fact, frozen=True):
    title_id: int

    def apply(self, state: State) -> None:
        end_tenure(state, self.title_id, "abolition")
        state[Title].edit(self.title_id, abolished=state.year, dynasty=None, under=None)
        for lesser in state[Title].where("under", self.title_id):
            state[Title].edit(lesser.id, under=None)

    def tell(self) -> Telling:
        return ("The title of ", title(self.title_id), " was abolished.")


@fact("tenure_recorded")
class TenureRecorded(Fact, frozen=True):
    """Records a past holder from a file, or details of the present holder from a file or a moderator."""

    tenure: Tenure

    def apply(self, state: State) -> None:
        state[Tenure].put(self.tenure)


def names_own_title(state: State, action: Action, member: int) -> bool:
    holders = (state[Title][named.id].holder for named in action.named if named.kind == Title.KIND)
    return any(member in players_behind(state, holder) for holder in holders if holder)
