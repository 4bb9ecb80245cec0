"""Tourneys, with their hosts and champions by name."""

from msgspec import structs

from domain.core.fields import MAX_ID
from domain.dynasty.people import Character
from domain.tourneys.tourneys import Tourney, TourneyEntered, tourney
from projections.reading.chronicle import ChronicleQuery, Line, lines_about
from projections.reading.listings import RecordQuery
from projections.reading.reader import Reader


class TourneyView(Tourney, frozen=True):
    host_name: str = ""
    entered: int = 0
    champion_name: str | None = None


def tourneys(reader: Reader, query: RecordQuery) -> list[TourneyView]:
    """The tourneys, with their entrants, brackets and bouts."""
    found = query.found(reader, Tourney)
    people = reader.many(Character, (id for held in found for id in (held.host, held.champion)))
    return [
        TourneyView(
            **structs.asdict(held),
            host_name=people[held.host].name,
            entered=len(held.entrants),
            champion_name=people[held.champion].name if held.champion else None,
        )
        for held in found
    ]


def story_of_tourney(reader: Reader, held: Tourney) -> list[Line]:
    """From its announcement to its champion. The entries are left out once the bouts name everyone."""
    lines = lines_about(reader, [tourney(held.id)], ChronicleQuery(standing=True, limit=MAX_ID))
    return [line for line in lines if not (held.bouts and line.type == TourneyEntered.TYPE)]
