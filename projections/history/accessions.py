"""A succession that explains itself: the law, who stood ahead, and why each was passed over."""

from msgspec import Struct
from msgspec.structs import astuple, replace

from domain.core.fields import DynastyId
from domain.dynasty.laws import LAWS
from domain.dynasty.passing_over import Reason, Succession
from domain.dynasty.people import Character, Dynasty, Law
from domain.dynasty.succession import Reign
from projections.kinship.relationships import descent_from
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader

# Each follows a name.
REASONS: dict[Reason, str] = {
    "dead": "had already died",
    "illegitimate": "was born outside marriage",
    "disinherited": "had been disinherited",
    "abdicated": "had abdicated",
    "vowed": "was under vows",
    "unapproved": "had not been approved by a moderator",
    "other_house": "was not of the house",
    "held_before": "had already held it, and had given it up or lost it",
    "woman": "was barred by a law that admits only men, and only through men",
    "daughter": "came after her brothers and their lines, although she was the elder",
    "heir_named": "was set aside, because an heir had been named",
    "appointment": "was set aside by the appointment",
    "restoration": "gave way to a holder who was restored",
    "went_elsewhere": "was passed over",
}
_ENDINGS = {
    "death": "died",
    "abdication": "abdicated",
    "deposition": "was removed",
    "departure": "left the house",
    "restoration": "gave it back",
}


class StoodAhead(Struct, frozen=True):
    character: int
    name: str
    # What they were to the former holder.
    kinship: str | None
    reason: Reason
    why: str


class Accession(Struct, frozen=True, kw_only=True):
    # The reign's, or the tenure's.
    id: int
    # The house, or the title.
    title_name: str
    character: int
    name: str
    began: int | None
    after: int | None = None
    after_name: str | None = None
    # What they were to the former holder.
    kinship: str | None = None
    # The law at that moment, which may have been changed since.
    law: Law | None = None
    law_in_words: str | None = None
    why: str
    passed_over: tuple[StoodAhead, ...] = ()
    # How many more were passed over, most of them dead.
    more: int = 0


def explain(
    reader: Reader,
    heading: Accession,
    former: int | None,
    ended_by: str | None,
    succession: Succession | None,
) -> Accession:
    """Adds to an accession whom it followed, and who was passed over."""
    if former is None:
        return heading
    reword, ahead = reader.rules.words.reword, succession.passed_over if succession else ()
    people = reader.many(Character, (former, *(each.character for each in ahead)))
    ended = f"{people[former].name} {reword(_ENDINGS[ended_by])}. " if ended_by in _ENDINGS else ""
    law = succession.law if succession else None
    return replace(
        heading,
        after=former,
        after_name=people[former].name,
        kinship=descent_from(reader, former, heading.character),
        law=law,
        law_in_words=reword(LAWS[law]) if law else None,
        why=ended + heading.why,
        passed_over=tuple(
            StoodAhead(id, people[id].name, descent_from(reader, former, id), why, reword(REASONS[why]))
            for id, why in map(astuple, ahead)
        ),
        more=succession.more if succession else 0,
    )


def how_seated(reader: Reader, reign: Reign) -> str:
    name, reword = reader.one(Character, reign.ruler).name, reader.rules.words.reword
    ways = {
        "succession": "was the first in line who could inherit",
        "designation": "had been named as heir, which comes before the law",
        "appointment": "was appointed by a moderator",
        "founding it": reword("founded the house"),
        "seniority of line": reword("was the first living member of the eldest line when the house was imported"),
    }
    return f"{name} {ways.get(reign.how) or f'took the seat by {reign.how}'}."


def accession_of(reader: Reader, reign: Reign) -> Accession:
    heading = Accession(
        id=reign.id,
        title_name=f"{reader.rules.words.reword('Head of House')} {reader.one(Dynasty, reign.dynasty).name}",
        character=reign.ruler,
        name=reader.one(Character, reign.ruler).name,
        began=reign.began,
        why=how_seated(reader, reign),
    )
    earlier = [each for each in reader.owned(Reign, reign.dynasty) if each.id < reign.id]
    if not earlier:
        return heading
    succession = reader.get(Succession, reign.id)
    if succession is None:
        heading = replace(heading, why=f"Nobody could inherit, so the seat stood empty. {heading.why}")
    return explain(reader, heading, earlier[-1].ruler, earlier[-1].ended_by, succession)


class AccessionQuery(Query):
    dynasty: DynastyId | None = None
    id: Id | None = None
    """The id of one reign."""


def accessions(reader: Reader, query: AccessionQuery) -> list[Accession]:
    """Why each head of a house came to its seat: the law, who stood ahead, and why each was passed over.

    A later change of the law does not alter the answer. Up to 40 people are named, the living first, and `more` counts
    the rest.
    """
    reigns = reader.owned(Reign, query.dynasty) if query.dynasty else reader.all(Reign)
    return [accession_of(reader, reign) for reign in query.slice(r for r in reigns if query.id in (None, r.id))]
