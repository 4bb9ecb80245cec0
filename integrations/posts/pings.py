"""Whom a public post pings. It is worked out as a stranger would, so a ping tells no more than the post does."""

from collections import defaultdict
from collections.abc import Iterable

from application.application import Application
from domain.campaign.turn import Advance
from domain.core.actors import PUBLIC
from domain.core.records import RECORDS
from domain.dynasty.people import Character, Dynasty
from projections.dynasty.players import players_of_houses
from projections.reading.chronicle import ChronicleQuery, chronicle
from projections.reading.reader import Reader
from projections.reading.rolls import ActionView

MAX_LINES = 20_000


def _players_named(reader: Reader, taken: ActionView) -> set[int | None]:
    named: defaultdict[str, set[int | None]] = defaultdict(set)
    for line in chronicle(reader, ChronicleQuery(action=taken.id, limit=MAX_LINES)):
        for word in line.words if not line.struck else ():
            named[word.kind or ""].add(word.id)
    people = reader.many(Character, named[Character.KIND]).values()
    houses = reader.many(Dynasty, named.pop(Dynasty.KIND, set()) | {person.dynasty for person in people})
    records = (each for kind in named.keys() & RECORDS for each in reader.many(RECORDS[kind], named[kind]).values())
    played = {getattr(each, "player", None) for each in records}
    return {*named["member"], *played, *players_of_houses(reader, houses.values()).values()}


def pings_for(
    application: Application, reader: Reader, taken: ActionView, awaited: Iterable[int | None] = ()
) -> list[str]:
    """The Discord users who asked for pings and whom the action concerns, or now awaits, but not whoever took it."""
    assert reader.viewer == PUBLIC
    willing = application.accounts.discord_links(campaign=reader.campaign, pings=True)
    if not willing:
        return []
    concerned, shared = _players_named(reader, taken) | set(awaited), application.accounts.co_players(reader.campaign)
    asker = None if taken.name == Advance.NAME else taken.member
    return [
        link.discord_user
        for link in willing
        if shared.get(link.member, link.member) in concerned and link.member != asker
    ]
