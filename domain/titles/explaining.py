"""Recording who was passed over when a title changed hands, since later events would hide that."""

from collections.abc import Iterator

from domain.core.records import record
from domain.core.state import State
from domain.dynasty.kinship import Kin, LiveKin
from domain.dynasty.passing_over import Reason, Succession, abridged, own_bar, stood_ahead
from domain.dynasty.people import Character, Dynasty
from domain.titles.heirs import never_again, title_line
from domain.titles.titles import Accession, Title, tenures_of


@record("title_succession")
class TitleSuccession(Succession, frozen=True):
    """Who was passed over when a tenure began. Its id is the tenure's id."""

    HISTORY_OR_RULES = True

    # For a title that passes with a seat: the reign that brought it, which has the rest of the explanation.
    reign: int | None = None


def explained(state: State, held: Title, tenure: int, heir: int, how: Accession) -> TitleSuccession:
    """Works out why this heir gets the title.

    Call it before the title passes, while the former holder is still on record.
    """
    people, imported = state[Character], state.current.engine >= 3
    former = people[held.holder or 0]
    if held.passes == "seat" and how != "appointment":
        reign = next((house.reign for house in state[Dynasty].where("head", heir)), None)
        return TitleSuccession(tenure, former.id, None, reign=reign)
    if held.passes != "law":
        return TitleSuccession(tenure, former.id, None)
    tenures = tenures_of(state, held.id)
    housemates = people.where("living_in", former.dynasty) if former.dynasty and held.law == "seniority" else []
    lost = never_again(tenures, imported)
    # Leave out earlier holders who are dead. The walk starts from them, but they were not passed over.
    earlier = {each.holder for each in tenures if not people[each.holder].alive}

    def walk(kin: Kin) -> Iterator[Character]:
        return (
            person for person in title_line(kin, held.law, tenures, housemates, imported) if person.id not in earlier
        )

    def reason(person: Character) -> Reason:
        otherwise: Reason = "restoration" if how == "restoration" else "appointment"
        return own_bar(person, held.law) or ("held_before" if person.id in lost else otherwise)

    ahead = stood_ahead(LiveKin(state), walk, held.law, former.id, [heir], reason)
    return TitleSuccession(tenure, former.id, held.law, *abridged(ahead))
