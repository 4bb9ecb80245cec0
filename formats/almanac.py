"""Everyone in a campaign as a sheet, which imports again as a roster."""

from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from operator import attrgetter

from domain.custom_fields.own_fields import OwnField, Subject
from domain.dynasty.marriage import Marriage
from domain.dynasty.newcomers import ref_of
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import LINKS
from formats.layouts import own_heading, person_columns, skill_fields, with_skills
from formats.person_columns import USUAL
from formats.spellings import in_a_cell
from formats.spreadsheets.cells import tidy
from formats.spreadsheets.decimals import unmistakable
from formats.spreadsheets.tables import EXPORT_MARK, ROLL_HEADINGS, Layout
from formats.spreadsheets.writing import Cell, Link, Verbatim
from formats.spreadsheets.years import written
from projections.custom_fields.values import fields_on, values_of
from projections.name_keys import name_key
from projections.reading.reader import Reader


def refs_in(people: list[Character]) -> dict[int | None, str]:
    return {person.id: ref_of(person) for person in people}


def own_columns(reader: Reader, on: Subject, layout: Layout) -> tuple[list[Cell], Callable[[int], list[Cell]]]:
    """The headings of the campaign's own fields, and their cells by subject, as far as the reader may see them."""
    fields, values = fields_on(reader, on), values_of(reader)
    fields = [field for field in fields if reader.viewer.moderates or field.seen_by != "moderators"]

    def cell(field: OwnField, subject: int) -> Cell:
        value = values.get((field.id, subject))
        if value and field.holds == "number":
            return Verbatim(unmistakable(value)) if "." in value else int(value)
        return value and Verbatim(value)

    return [own_heading(layout, field.name) for field in fields], lambda id: [cell(field, id) for field in fields]


def _if_used(reader: Reader, people: list[Character], whole: bool) -> Iterator[tuple[str, dict[int, Cell]]]:
    """The rarer columns, each with its cells by character."""
    for name, column in person_columns().items():
        if column.exported != "if used":
            continue
        value = attrgetter(column.attribute or name)
        if column.listed:
            yield name, {id: "; ".join(listed) for id, listed in column.listed(reader).items()}
        elif not column.needed_for:
            yield name, {person.id: value(person) for person in people if value(person)}
        elif whole and any(map(column.needed_for, people)):
            yield name, {person.id: value(person) for person in people}


def _writers(reader: Reader, people: list[Character]) -> dict[str, Callable[[Character], Cell]]:
    """For the columns that do not simply show an attribute."""
    words, refs, members = reader.rules.words, refs_in(people), reader.members
    marriages = {marriage.id: marriage for marriage in reader.all(Marriage)}
    houses: dict[int | None, str] = {house.id: in_a_cell(house.name) for house in reader.all(Dynasty)}

    def partners(divorced: bool, person: Character) -> str:
        own = (marriages[id] for id in person.marriages)
        return "; ".join(dict.fromkeys(refs[m.other(person.id)] for m in own if (m.ended_by == "divorce") == divorced))

    def relative(link: str, person: Character) -> str | None:
        return refs.get(getattr(person, link))

    return {
        "id": lambda person: refs[person.id],
        "name": lambda person: Verbatim(person.name),
        "born": lambda person: written(words, person.born),
        "died": lambda person: "dead" if person.died is None and not person.alive else written(words, person.died),
        "dynasty": lambda person: houses.get(person.dynasty),
        "player": lambda person: members.get(person.player or 0),
        "spouse": partial(partners, False),
        "divorced": partial(partners, True),
        **{link: partial(relative, link) for link in LINKS},
    }


def export_mark(position: int, checkpoint: str) -> str:
    return f"at-{position}-{checkpoint[:8]}"


def mark_for(reader: Reader) -> str | None:
    """Only what a moderator exports in the present year can come back as an update."""
    editable = reader.viewer.moderates and not reader.is_past
    return export_mark(reader.position, reader.checkpoint) if editable else None


def player_mark(name: str) -> str:
    """Members' names are not in the log and can change, so a row's mark also says which name it showed."""
    return sha256(name_key(tidy(name)).encode()).hexdigest()[:6]


def almanac(reader: Reader, site: str, editable: bool = False, whole: bool = False) -> Iterator[list[Cell]]:
    """An `editable` one has an export mark, so that it can come back as an update. A `whole` one is for a workbook."""
    people, skills, mark = reader.all(Character), skill_fields(reader.rules), mark_for(reader) if editable else None
    writers = _writers(reader, people)
    first, later = (
        {
            name.replace("_", " "): writers.get(name, attrgetter(name))
            for name, c in USUAL.items()
            if c.exported == place
        }
        for place in ("before skills", "after skills")
    )
    own_headings, own_cells = own_columns(reader, "character", with_skills(reader.rules))
    taken = {str(heading).casefold() for heading in own_headings}
    used = ((name.replace("_", " "), cells) for name, cells in _if_used(reader, people, whole) if cells)
    rarer = {heading: cells for heading, cells in used if heading not in taken}

    def link(roll: int | None) -> Link | None:
        return Link(f"{site}/c/{reader.campaign}/rolls/{roll}") if roll else None

    mark_heading = [EXPORT_MARK] if mark else []
    yield [*first, *skills.values(), *later, *ROLL_HEADINGS, *mark_heading, *own_headings, *rarer]
    for person in people:
        player = reader.members.get(person.player or 0)
        own_mark = f"{mark}-{player_mark(player)}" if mark and player else mark
        yield [
            *[write(person) for write in first.values()],
            *map(person.skills.get, skills),
            *[write(person) for write in later.values()],
            *(link(person.birth_roll), link(person.death_roll)),
            *([own_mark] if mark else []),
            *own_cells(person.id),
            *(column.get(person.id) for column in rarer.values()),
        ]
