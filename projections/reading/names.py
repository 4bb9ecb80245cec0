"""Finding things by name, and naming things by id."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import case, tuple_

from domain.core.facts import Mention, PlainTelling
from domain.core.fields import MAX_ID
from domain.core.records import RECORDS, R, Record
from domain.core.refusals import Missing, Refused
from domain.core.rules import PLAIN_WORDS
from domain.core.words import Words
from domain.dynasty.people import Character, Dynasty
from domain.subjects import parts_in
from ledger.database import batches
from projections import tables
from projections.name_keys import name_key
from projections.reading.namesakes import NO_HOUSE, short_year, told_apart
from projections.reading.reader import Reader, table_of

MAX_CANDIDATES = 12
MAX_SUGGESTIONS = 100
MAX_NAMESAKES = 5_000
# What a picker fills in: a name for people to read, ending in the id that counts.
_PICKED = re.compile(r"(?:.*#)?([0-9]{1,10})")


class Candidate(Struct, frozen=True):
    kind: str
    id: int
    name: str
    detail: str

    def __str__(self) -> str:
        return f"{self.name}{f' ({self.detail})' if self.detail else ''} #{self.id}"


class Naming(NamedTuple):
    """For a kind of record whose name has several forms, such as a title."""

    # All the forms by which a record can be looked up.
    forms: Callable[[Any], Iterable[str]]
    # The form to show for each mention.
    worded: Callable[[Reader, list[Mention]], dict[Mention, str]]
    # Fixes the mentions in lines of the chronicle to the form that was right in each line's year.
    dated: Callable[[Reader, list[PlainTelling], list[int]], list[PlainTelling]]


def naming_of(kind: str) -> Naming | None:
    """People, houses and members never have one. Not asking for them lets a short command load fewer subjects."""
    if kind in (Character.KIND, Dynasty.KIND, "member"):
        return None
    return next((each.namings[kind] for each in parts_in("projections").values() if kind in each.namings), None)


def lifespan(person: Character, words: Words = PLAIN_WORDS) -> str:
    born, died = short_year(person.born, words), short_year(person.died, words)
    return f"b. {born}" if person.alive else f"{born}–{died}"


def candidates(reader: Reader, found: list[Any]) -> list[Candidate]:
    houses = reader.many(Dynasty, (record.dynasty for record in found if isinstance(record, Character)))

    def detail(record: Record) -> str:
        if not isinstance(record, Character):
            return ""
        years = lifespan(record, reader.rules.words)
        return f"{houses[record.dynasty].name}, {years}" if record.dynasty in houses else years

    return [Candidate(record.KIND, record.id, record.title, detail(record)) for record in found]


def _ranked(reader: Reader, kind: type[R], condition: Any, limit: int) -> list[R]:
    c = table_of(kind).c
    order: tuple[Any, ...] = (c.id,)
    if kind is Character:
        order = (c.alive.desc(), case((c.player == (reader.viewer.member or 0), 0), else_=1), c.id)
    return reader.records(kind, reader.select_kind(kind).where(condition).order_by(*order).limit(limit))


def _details(reader: Reader, found: Candidate) -> list[str]:
    """Whatever a page may once have printed after the name. The dead were “b. 1162” while they lived."""
    person = reader.get(Character, found.id) if found.kind == Character.KIND else None
    years = (person.born, name_key(short_year(person.born, reader.rules.words))) if person else ()
    former = [*(f"b. {year}" for year in years), *([NO_HOUSE] if person and person.dynasty is None else [])]
    return [*name_key(found.detail).split(", "), *former]


def with_their_sex(reader: Reader, found: list[Candidate]) -> list[Candidate]:
    """For choosing among strangers, whose names may not show it."""
    people = reader.many(Character, (each.id for each in found if each.kind == Character.KIND))
    sexes = {id: {"M": "male", "F": "female"}[person.sex] for id, person in people.items() if person.sex}
    return [replace(each, detail=f"{each.detail}, {sexes[each.id]}") if each.id in sexes else each for each in found]


def search(reader: Reader, kind: str, text: str, limit: int = MAX_SUGGESTIONS) -> list[Candidate]:
    """By any part of a name, present or former. The living come first, and among them the reader's own.

    Details may follow as pages print them, finished or not: “Batu (Kiy”.
    """
    key = name_key(text.strip())
    if kind == "member":
        return [Candidate(kind, id, name, "") for id, name in reader.members.items() if key in name_key(name)][:limit]
    if kind not in RECORDS:
        return []
    if naming := naming_of(kind):
        matching = [one for one in reader.all(RECORDS[kind]) if any(key in name_key(f) for f in naming.forms(one))]
        return candidates(reader, matching[:limit])
    c = table_of(RECORDS[kind]).c
    found = candidates(reader, _ranked(reader, RECORDS[kind], c.known_as.contains(key, autoescape=True), limit))
    name, bracket, details = key.rpartition("(")
    if found or not (bracket and name.strip()):
        return found
    begun = [detail.strip() for detail in details.partition(")")[0].split(",")]
    namesakes = _ranked(reader, RECORDS[kind], c.known_as.contains(name.strip(), autoescape=True), MAX_NAMESAKES)
    return [
        one
        for one in candidates(reader, namesakes)
        if all(any(detail.startswith(start) for detail in _details(reader, one)) for start in begun)
    ][:limit]


def _called(reader: Reader, kind: str, key: str, limit: int = MAX_CANDIDATES + 1) -> list[Candidate]:
    if kind == "member":
        return [Candidate(kind, id, name, "") for id, name in reader.members.items() if name_key(name) == key]
    if kind not in RECORDS:
        return []
    return candidates(reader, _ranked(reader, RECORDS[kind], table_of(RECORDS[kind]).c.name_key == key, limit))


def _as_printed(reader: Reader, kind: str, key: str) -> list[Candidate]:
    """As pages write them: “House Kiyat”, a title in either form, or “Batu (Kiyat, b. 1162)” with either detail."""
    if kind == Dynasty.KIND:
        return _called(reader, kind, key.removeprefix("house ").removeprefix("of "))
    if naming := naming_of(kind):
        return candidates(reader, [one for one in reader.all(RECORDS[kind]) if key in map(name_key, naming.forms(one))])
    name, _, details = key.removesuffix(")").rpartition(" (")
    wanted = set(details.split(", "))
    namesakes = _called(reader, kind, name, MAX_NAMESAKES) if name else []
    return [found for found in namesakes if wanted <= set(_details(reader, found))]


def lookup(reader: Reader, kind: str, text: str) -> int:
    """The one record with this name or id. A name that several share lists them."""
    key = name_key(text)
    found = _called(reader, kind, key)
    if (picked := _PICKED.fullmatch(text)) and not (found and kind == "member") and int(picked[1]) <= MAX_ID:
        return int(picked[1])
    if not found and kind in RECORDS:
        c = table_of(RECORDS[kind]).c
        former = c.known_as.concat("\n").contains(f"\n{key}\n", autoescape=True)
        found = candidates(reader, _ranked(reader, RECORDS[kind], former, MAX_CANDIDATES + 1))
    found = found or _as_printed(reader, kind, key)
    if len(found) == 1:
        return found[0].id
    noun = reader.rules.words.reword("house") if kind == Dynasty.KIND else kind.replace("_", " ")
    if found:
        listed = "; ".join(map(str, found[:MAX_CANDIDATES])) + ("; and more" if len(found) > MAX_CANDIDATES else "")
        raise Refused("ambiguous", f"More than one {noun} is called {text}. Type the number of one: {listed}.")
    near = search(reader, kind, text, 5)
    hint = f" Did you mean {' or '.join(map(str, near))}?" if near else ""
    raise Missing("not_found", f"No {noun} is called {text}.{hint}")


def picked(reader: Reader, kind: str, id: int) -> str:
    """What a picker shows for an id, which `lookup` reads back."""
    if kind == "member":
        return str(Candidate(kind, id, reader.members.get(id, ""), "")).strip()
    found = reader.get(RECORDS[kind], id) if kind in RECORDS else None
    return str(candidates(reader, [found])[0]) if found else str(id)


def titles(reader: Reader, mentions: Iterable[Mention], bare: bool = False) -> dict[Mention, str]:
    """Namesakes are told apart, unless the names are wanted `bare`, as a list's field beside the id."""
    wanted = set(mentions)
    named = standing_titles(reader, wanted, bare)
    return named | tombstones(reader, wanted - named.keys())


def standing_titles(reader: Reader, mentions: Iterable[Mention], bare: bool = False) -> dict[Mention, str]:
    """The names of the records that exist in the reader's year, or now."""
    wanted: defaultdict[str, set[int]] = defaultdict(set)
    mentions = list(mentions)
    for mention in mentions:
        wanted[mention.kind].add(mention.id)
    named: dict[Mention, str] = {}
    for kind, ids in wanted.items():
        if kind == "member":
            named |= {Mention(kind, id): name for id, name in reader.members.items() if id in ids}
        elif naming := naming_of(kind):
            named |= naming.worded(reader, [mention for mention in mentions if mention.kind == kind])
        elif kind in RECORDS:
            found = then_or_now(reader, RECORDS[kind], ids)
            named |= {Mention(kind, id): _styled(reader, kind, record.title) for id, record in found.items()}
            people = (record for record in found.values() if isinstance(record, Character) and not bare)
            named |= {Mention(kind, id): name for id, name in told_apart(reader, people).items()}
    return named


def then_or_now(reader: Reader, kind: type[R], ids: set[int]) -> dict[int, R]:
    found = reader.many(kind, ids)
    return found | reader.as_of(None).many(kind, ids - found.keys())


def tombstones(reader: Reader, mentions: set[Mention]) -> dict[Mention, str]:
    """The last names of records that no longer exist."""
    last, c = dict[tuple[str, int], str](), tables.tombstones.c
    for batch in batches([(gone.kind, gone.id) for gone in mentions]):
        rows = reader.rows(reader.select(tables.tombstones).where(tuple_(c.kind, c.id).in_(batch)))
        last |= {(row.kind, row.id): _styled(reader, row.kind, row.title) for row in rows}
    return {gone: last.get((gone.kind, gone.id), f"{gone.kind.replace('_', ' ')} {gone.id}") for gone in mentions}


def _styled(reader: Reader, kind: str, title: str) -> str:
    return f"{reader.rules.words.reword('House')} {title}" if kind == Dynasty.KIND else title
