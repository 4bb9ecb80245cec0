"""The coming turn, as far as it can be known without its dice."""

from fractions import Fraction

from msgspec import Struct

from application.application import Application
from application.aside import aside
from domain.campaign.game import Rulebook
from domain.core.actors import HOST, Actor
from domain.core.records import Record
from domain.core.state import ONLY, Calendar, State
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, Dynasty
from domain.lifecycle.conception import BirthRequest, what_stands
from domain.lifecycle.forecast import Risk, forecast, risks_to
from domain.lifecycle.plans import FamilyPlan
from domain.lifecycle.unplayed import Census, Leave
from domain.yearly_tables.tables import YearlyTable
from projections.formulas.surroundings import surroundings
from projections.reading.reader import Reader


class Forecast(Struct, frozen=True):
    year: int
    risks: list[Risk]

    @property
    def expected_deaths(self) -> float:
        return float(sum(Fraction(risk.death) for risk in self.risks))

    @property
    def expected_matches(self) -> float:
        """A little above the weddings, since someone who is chosen first does not roll."""
        return float(sum(Fraction(risk.outcomes["seeks_a_match"]) for risk in self.risks if risk.purpose == "match"))


@aside
def forecast_of(application: Application, campaign: str, viewer: Actor = HOST) -> Forecast:
    with application.read(campaign, viewer) as reader:
        mask = reader.mask
    state = application.ledger.copy_of_state(campaign)
    with state.veiled():
        return mask(Forecast(state.year + 1, forecast(state)))


def _household(reader: Reader, person: Character) -> State:
    """A state that holds only what one character's rolls depend on, so that the turn's own rules can be asked."""
    state, request = State(), reader.get(BirthRequest, person.id)
    marriages = reader.many(Marriage, person.marriages).values()
    partners = [request.father if request else None, *(m.other(person.id) for m in marriages)]
    people = [person, *reader.many(Character, partners).values()]
    houses = reader.many(Dynasty, [*(p.dynasty for p in people), *(m.childrens_dynasty for m in marriages)])
    if person.sex == "F" and person.spouses:
        people += [*reader.having(Character, "mother", [person.id]), *reader.having(Character, "living_in", houses)]
    household: list[Record | None] = [
        *(reader.get(kind, ONLY) for kind in (Calendar, Rulebook, Census)),
        *(request, reader.get(FamilyPlan, person.id), reader.get(Leave, person.player)),
        *(*houses.values(), *marriages, *reader.all(YearlyTable), *people),
    ]
    if reader.rules.named_tables:
        household += surroundings(reader, [person], reader.rules.turn_reads_formulas)
    for record in filter(None, household):
        state.tables[record.KIND].put(record)
    return state


def risks_of(reader: Reader, person: Character) -> list[Risk]:
    """One character's share of the forecast's dangers."""
    return risks_to(_household(reader, person), person)


def births_of(reader: Reader, woman: Character) -> str:
    return what_stands(_household(reader, woman), woman)
