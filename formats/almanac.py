"""Everyone in a campaign as a sheet, which imports again as a roster."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from hashlib import sha256

from domain.custom_fields.own_fields import OwnField, Subject
from domain.dynasty.marriage import Marriage
from domain.dynasty.newcomers import ref_of
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import BARS_TO_INHERITING, MARKS
from domain.titles.titles import Tenure, Title
from formats.layouts import own_heading, skill_fields, with_skills
from formats.spellings import in_a_cell
from formats.spreadsheets.cells import tidy
from formats.spreadsheets.decimals import unmistakable
from formats.spreadsheets.tables import EXPORT_MARK, ROLL_HEADINGS, Layout
from formats.spreadsheets.writing import Cell, Link, Verbatim
from formats.spreadsheets.years import written
from formats.titles.title_cells import title_cell
from projections.custom_fields.values import fields_on, values_of
from projections.name_keys import name_key
from projections.reading.reader import Reader

BEFORE_SKILLS = ("id", "name", "sex", "born", "died", "dynasty", "father", "mother", "spouse", "player", "role")
AFTER_SKILLS = ("divorced", "adopter", "heir", *MARKS, "cause of death", *ROLL_HEADINGS)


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


def _standing(reader: Reader, people: list[Character], taken: list[Cell]) -> dict[str, dict[int, Cell]]:
    """By heading, the columns of titles, bars to inheriting and birth order that have anything in them.

    The living are given the titles that they hold, and the dead those that they died with.
    """
    titles, borne = {held.id: held for held in reader.all(Title)}, defaultdict[int, dict[str, None]](dict)
    for tenure in reader.all(Tenure):
        holder = reader.one(Character, tenure.holder)
        if tenure.ended_by in (None, "death") and holder.alive != bool(tenure.ended_by):
            borne[holder.id][title_cell(titles[tenure.title_id], holder.sex)] = None
    columns: dict[str, dict[int, Cell]] = {"titles held": {id: "; ".join(held) for id, held in borne.items()}}
    columns |= {bar: {p.id: getattr(p, bar) for p in people if getattr(p, bar)} for bar in BARS_TO_INHERITING}
    columns["birth order"] = {person.id: person.birth_order for person in people if person.birth_order}
    own = {str(heading).casefold() for heading in taken}
    return {heading: cells for heading, cells in columns.items() if cells and heading not in own}


def export_mark(position: int, checkpoint: str) -> str:
    return f"at-{position}-{checkpoint[:8]}"


def mark_for(reader: Reader) -> str | None:
    """Only what a moderator exports in the present year can come back as an update."""
    editable = reader.viewer.moderates and reader.year == reader.present
    return export_mark(reader.position, reader.checkpoint) if editable else None


def player_mark(name: str) -> str:
    """Members' names are not in the log and can change, so a row's mark also says which name it showed."""
    return sha256(name_key(tidy(name)).encode()).hexdigest()[:6]


def almanac(reader: Reader, site: str, editable: bool = False) -> Iterator[list[Cell]]:
    """An `editable` one has an export mark, so that it can come back as an update."""
    people, words, skills = reader.all(Character), reader.rules.words, skill_fields(reader.rules)
    mark = mark_for(reader) if editable else None
    marked = mark is not None
    refs, marriages = refs_in(people), {marriage.id: marriage for marriage in reader.all(Marriage)}
    houses: dict[int | None, str] = {house.id: in_a_cell(house.name) for house in reader.all(Dynasty)}

    def partners(person: Character, divorced: bool) -> str:
        own = (marriages[id] for id in person.marriages)
        return "; ".join(dict.fromkeys(refs[m.other(person.id)] for m in own if (m.ended_by == "divorce") == divorced))

    def link(roll: int | None) -> Link | None:
        return Link(f"{site}/c/{reader.campaign}/rolls/{roll}") if roll else None

    own_headings, own_cells = own_columns(reader, "character", with_skills(reader.rules))
    standing = _standing(reader, people, own_headings)
    yield [*BEFORE_SKILLS, *skills.values(), *AFTER_SKILLS, *[EXPORT_MARK] * marked, *own_headings, *standing]
    for person in people:
        died = "dead" if person.died is None and not person.alive else written(words, person.died)
        player = reader.members.get(person.player or 0)
        yield [
            *(refs[person.id], Verbatim(person.name), person.sex, written(words, person.born), died),
            houses.get(person.dynasty),
            *(refs.get(person.father), refs.get(person.mother), partners(person, divorced=False)),
            *(player, person.role),
            *map(person.skills.get, skills),
            *(partners(person, divorced=True), refs.get(person.adopter), refs.get(person.heir)),
            *(getattr(person, field) for field in MARKS),
            *(person.cause_of_death, link(person.birth_roll), link(person.death_roll)),
            *[f"{mark}-{player_mark(player)}" if player else mark] * marked,
            *own_cells(person.id),
            *(column.get(person.id) for column in standing.values()),
        ]
