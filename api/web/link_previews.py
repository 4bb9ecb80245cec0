"""What Discord, Reddit and the like show under a shared link."""

import re
from textwrap import shorten
from typing import NamedTuple, Protocol

from api.web.markdown import as_plain_text
from domain.dynasty.people import Character, Dynasty
from domain.moderation.spoilers import without_spoilers
from projections.dynasty.emblems import TINCTURES, emblem_of
from projections.dynasty.houses import summarised
from projections.lore.profiles import arms_of, profile_of
from projections.reading.chronicle import ChronicleQuery, chronicle
from projections.reading.digest import Digest
from projections.reading.names import lifespan
from projections.reading.reader import Reader
from projections.reading.rolls import roll_numbered

MAX_SUMMARY = 300


class _Page(Protocol):
    """What a preview needs of a `PageContext`."""

    signed_in: bool
    path: str
    reader: Reader


class LinkPreview(NamedTuple):
    summary: str
    picture: str | None = None
    # Discord gives the preview an edge of this colour.
    colour: str = TINCTURES[0]


def _character(reader: Reader, id: int) -> LinkPreview:
    person, profile = reader.one(Character, id), profile_of(reader, Character.KIND, id)
    house, story = reader.get(Dynasty, person.dynasty), as_plain_text(profile.biography or "")
    said = reader.rules.words.reword
    end = f", died {person.cause_of_death}" if person.cause_of_death else ""
    if house is None:
        return LinkPreview(f"{said('Of no house')}, {lifespan(person)}{end}. {story}", profile.picture)
    place = said("Head of House" if house.head == id else "Of House")
    summary = f"{place} {house.name}, {lifespan(person)}{end}. {story}"
    return LinkPreview(summary, profile.picture or arms_of(reader, house.id), emblem_of(house.id).colour)


def _house(reader: Reader, id: int) -> LinkPreview:
    (house,), profile = summarised(reader, [reader.one(Dynasty, id)]), profile_of(reader, Dynasty.KIND, id)
    standing = f"Led by {house.head_name}" if house.head else "Its seat is vacant"
    standing = "Extinct" if house.seat == "extinct" else f"{standing}, with {house.living:,} living in {reader.year}"
    return LinkPreview(f"{standing}. {as_plain_text(profile.biography or '')}", profile.picture, emblem_of(id).colour)


def _roll(reader: Reader, id: int) -> LinkPreview:
    roll = roll_numbered(reader, id)
    dice = ", ".join(f"{die.value} on a d{die.sides}" for die in roll.dice[:8]) or "sealed dice"
    purpose, struck = roll.note or roll.purpose.replace("_", " "), " A ruling has struck it." if roll.struck else ""
    roller = f" ({roll.character_in_full})" if roll.character_in_full else ""
    return LinkPreview(
        f"Rolled in {roll.year} for {purpose}{roller}: {dice}; {roll.outcome.replace('_', ' ')}.{struck}"
    )


def _action(reader: Reader, id: int) -> LinkPreview:
    lines = chronicle(reader, ChronicleQuery(action=id, limit=5))
    return LinkPreview(" ".join(line.text for line in lines if not line.struck))


_BY_ADDRESS = {"characters": _character, "dynasties": _house, "rolls": _roll, "actions": _action}


def link_preview(context: _Page, news: Digest | None = None) -> LinkPreview | None:
    """Those sites fetch a page as a stranger. A member's page has none, so it can hold nothing secret."""
    if context.signed_in:
        return None
    reader, found = context.reader, LinkPreview(" ".join(line.text for line in news.first(3)) if news else "")
    if (address := re.match(r"/(\w+)/(\d+)", context.path)) and address[1] in _BY_ADDRESS:
        found = _BY_ADDRESS[address[1]](reader, int(address[2]))
    campaign = f"{reader.name}, a play-by-post game, stands in the year {reader.present}."
    return found._replace(summary=shorten(without_spoilers(found.summary), MAX_SUMMARY, placeholder="…") or campaign)
