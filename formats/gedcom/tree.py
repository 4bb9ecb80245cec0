"""The people and families of a GEDCOM file, with every link that is sound."""

import re
import sys
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from ged4py.detail.name import split_name

from domain.core.fields import MAX_NAME, MAX_TEXT
from domain.core.words import Words
from domain.dynasty.newcomers import loops_in
from formats.death_marks import death_mark
from formats.drafts import StatedTitle
from formats.gedcom.dates import YEAR_ZERO, When, when
from formats.gedcom.nodes import Node
from formats.gedcom.pedigrees import Pedigree, pedigree
from formats.gedcom.unread import BIRTH_ORDER, LEGITIMATE, LONG_ID, OWN_ID, note_unread
from formats.reports import ImportReport, Place
from formats.spellings import suffixed
from formats.spreadsheets.cells import UNKNOWN, tidy
from formats.spreadsheets.list_cells import lines_in

NOBODY = "@VOID@"
_RANGE = re.compile(r"\b(BE[FT]|AFT|FROM|TO\b)", re.IGNORECASE)


@dataclass(eq=False)
class Individual:
    place: Place
    ref: str
    name: str
    house: str | None
    sex: str | None
    birth: When
    # None if no death is recorded.
    death: When | None
    cause: str | None
    titles: list[StatedTitle] = field(default_factory=list)
    parents: "dict[str, Individual]" = field(default_factory=dict)
    # The date of birth as it is written, if it names one year. Its month and day tell who is the elder.
    birthday: str = ""
    birth_order: int | None = None
    legitimate: bool = True


@dataclass(eq=False)
class GedcomFamily:
    place: Place
    partners: list[Individual]
    children: list[Individual]
    # None for parents who never married, and for a marriage with no divorce.
    wedding: When | None
    divorce: When | None
    # The children whom the family itself lists, which GEDCOM asks to be eldest first.
    listed: list[Individual] = field(default_factory=list)


class ParentLink(NamedTuple):
    family: Node
    child: str
    parent: Individual
    role: str
    pedigree: Pedigree
    # The file's own word for it.
    said: str


class Tree:
    def __init__(self, records: list[Node], report: ImportReport, words: Words, prefix: str = "") -> None:
        self._report, self._words, self._prefix = report, words, prefix
        people, families = self._unique(records, "INDI"), self._unique(records, "FAM")
        self._people = {id: self._individual(node) for id, node in people.items()}
        # A link counts whether the family gives it, the person does, or both.
        self._claims: dict[tuple[str, str], dict[str, Node]] = {}
        for id, node in people.items():
            for link in node.all("FAMC", "FAMS"):
                if self._points(link, node, families, "family"):
                    self._claims.setdefault((link.text.strip(), link.tag), {})[id] = link
        self._records, self._links = people, list[ParentLink]()
        self.is_own_export = any(record.tag == "HEAD" and record.value("SOUR") == "Regnal" for record in records)
        self.families = [self._family(node) for node in families.values()]
        for parent_link in sorted(self._links, key=self._certainty):
            self._link(parent_link)
        self.people = list(self._people.values())
        self._cut_loops()
        self._mark_the_illegitimate()
        note_unread(records, report)

    def _warn(self, record: Node, message: str, at: Node | None = None) -> None:
        self._report.note(_place(record, at), message, fatal=False)

    def _unique(self, records: list[Node], tag: str) -> dict[str, Node]:
        found: dict[str, Node] = {}
        for record in (record for record in records if record.tag == tag):
            if record.id in found or not record.id:
                self._warn(record, "This record has no id of its own, and is left out.")
            else:
                found[record.id] = record
        return found

    def _points(self, link: Node, record: Node, to: dict[str, Node] | dict[str, Individual], noun: str) -> bool:
        if link.text.strip() not in to and link.text.strip() != NOBODY:
            self._warn(record, f"The file has no {noun} {tidy(link.text)}, so that link is left out.", link)
        return link.text.strip() in to

    def _event(self, record: Node, noun: str, *tags: str) -> When | None:
        """The first of these events with a date. The later tags stand in for the first, as a burial for a death."""
        events = [event for event in record.all(*tags) if event.text.strip().upper() != "N"]
        dated = next((event for event in events if event.value("DATE").strip()), None)
        if dated is None:
            return When() if events else None
        phrase = dated.all("DATE")[0].value("PHRASE")
        date = When(0, 0, 0) if phrase == YEAR_ZERO else when(tidy(dated.value("DATE")), self._words)
        doubts = [date.doubt, "" if dated.tag == tags[0] else f"the date is that of the {dated.tag} event"]
        if len({when(event.value("DATE"), self._words).year for event in record.all(dated.tag)} - {None}) > 1:
            doubts.append("of its several dates the first is used")
        if any(doubts):
            self._warn(record, f"{noun}: {'; '.join(filter(None, doubts))}.", dated.first("DATE"))
        return date

    def _individual(self, record: Node) -> Individual:
        name, house = self._names(record)
        birth = self._event(record, f"Birth of {name}", "BIRT", "CHR", "BAPM") or When()
        death = self._event(record, f"Death of {name}", "DEAT", "BURI", "CREM")
        if marked := death_mark(name):
            self._warn(record, f"“{name}” is taken as a name with a mark of death.", record.first("NAME"))
            name, death = marked.name, death or when(marked.died or "", self._words)
            birth = birth if record.first("BIRT", "CHR", "BAPM") else when(marked.born or "", self._words)
        if death and death.latest < birth.earliest:
            self._warn(record, f"{name} died before being born. The birth is kept, and the year of death left unknown.")
            death = When()
        sex = record.value("SEX").strip().upper()[:1]
        if sex not in ("F", "M"):
            self._warn(record, f"{name}'s sex is not given as F or M, and is left unknown.")
        own = next((_text(refn.text) for refn in record.all("REFN") if refn.value("TYPE") == OWN_ID), None)
        ref = self._prefix + (own or _text(record.value(LONG_ID)) or tidy(record.id.strip("@")))
        cause = _text(next((text for event in record.all("DEAT") if (text := event.value("CAUS"))), ""))
        cause = cause[:MAX_TEXT].replace("\ufffd", "?")
        known_sex = sex if sex in ("F", "M") else None
        person = Individual(
            _place(record), ref, name, house, known_sex, birth, death, cause or None, _titles(record, self._words)
        )
        date = next((date for event in record.all("BIRT", "CHR", "BAPM") if (date := tidy(event.value("DATE")))), "")
        person.birthday = "" if birth.year is None or _RANGE.search(date) else date[:100]
        person.birth_order = (
            int(order) if re.fullmatch(r"[1-9][0-9]{0,5}", order := record.value(BIRTH_ORDER)) else None
        )
        person.legitimate = record.value(LEGITIMATE).upper() != "N"
        return person

    def _names(self, record: Node) -> tuple[str, str | None]:
        node = record.first("NAME") or Node("NAME", record.line)
        # Old programs join words with underscores, to keep them together.
        given, surname, suffix = (_text(part.replace("_", " ")) for part in split_name(tidy(node.text)))
        name = _text(node.value("GIVN")) or given
        for part in (suffix.lstrip(", "), *(_text(piece.text) for piece in node.all("NSFX"))):
            name = suffixed(name, part).strip()
        house = _text(node.value("SURN")) or ("" if surname.lower() in UNKNOWN else surname)
        if not name:
            name = house or _text(record.value("TITL")) or "Unknown"
            self._warn(record, f"This person has no given name, and is called {name}.")
        if max(len(name), len(house)) > MAX_NAME:
            self._report.note(_place(record, node), f"A name has at most {MAX_NAME} characters. Shorten this one.")
        if "\ufffd" in name + house:
            message = f"A character in {name} {house} cannot be read. Name the file's encoding, or type the name again."
            self._report.note(_place(record, node), message)
        return name[:MAX_NAME].replace("\ufffd", "?"), house[:MAX_NAME].replace("\ufffd", "?") or None

    def _family(self, record: Node) -> GedcomFamily:
        def named(*tags: str) -> dict[str, str]:
            sound = (link for link in record.all(*tags) if self._points(link, record, self._people, "person"))
            return {link.text.strip(): link.tag for link in sound}

        roles, claims = named("HUSB", "WIFE"), self._claims.get((record.id, "FAMC"), {})
        partners = list(roles | self._claims.get((record.id, "FAMS"), {}))
        if len(partners) > 2:
            self._warn(record, "This family has more than two partners. Only the first two are kept.")
        listed = {link.text.strip(): link for link in record.all("CHIL")}
        children = []
        for id in named("CHIL") | claims:
            links = [link for link in (listed.get(id), claims.get(id)) if link]
            found = [self._parent_link(record, id, links, self._people[p], roles.get(p)) for p in partners[:2]]
            self._links += found
            children += [self._people[id]] if all(link.pedigree not in ("adopted", "none") for link in found) else []
        unwed = record.first("_NMR") or "MARR" in (denial.text.strip() for denial in record.all("NO"))
        wedding = None if unwed else self._event(record, "Marriage", "MARR") or When()
        divorce = self._event(record, "Divorce", "DIV") or self._event(record, "Annulment", "ANUL")
        family = GedcomFamily(_place(record), [self._people[id] for id in partners[:2]], children, wedding, divorce)
        family.listed = [self._people[id] for id in listed if id in self._people and self._people[id] in children]
        return family

    def _parent_link(
        self, family: Node, child: str, links: list[Node], parent: Individual, role: str | None
    ) -> ParentLink:
        role = role or {"M": "HUSB", "F": "WIFE"}.get(parent.sex or "", "")
        return ParentLink(family, child, parent, role, *pedigree(self._records[child], family.id, links, role))

    def _certainty(self, link: ParentLink) -> tuple[int, int]:
        """Of several families, one that is said to be by birth wins, and then the one that the child lists first."""
        own = self._claims.get((link.family.id, "FAMC"), {}).get(link.child)
        return get_args(Pedigree).index(link.pedigree), own.line if own else sys.maxsize

    def _link(self, link: ParentLink) -> None:
        child, parent, record = self._people[link.child], link.parent, link.family
        sex = parent.sex or {"HUSB": "M", "WIFE": "F"}.get(link.role)
        kind = "adopter" if link.pedigree == "adopted" else {"M": "father", "F": "mother"}.get(sex or "")
        given = f"The link from {child.name} to {parent.name} is given as “{link.said}”"
        if link.pedigree == "none":
            self._warn(record, f"{given}. Only birth and adoption give a claim, so that link is left out.")
        elif kind is None:
            self._warn(record, f"{parent.name} is not clearly a parent of {child.name}, so that link is left out.")
        elif child.parents.setdefault(kind, parent) is not parent:
            self._warn(record, f"{child.name} has more than one {kind}. {parent.name} is left out as one.")
        elif link.pedigree == "doubtful":
            self._warn(record, f"{given}, and is taken to be by birth.")

    def _mark_the_illegitimate(self) -> None:
        """An export marks each of them itself, since it may not know of a legitimate child's parents' marriage."""
        married = {frozenset(family.partners) for family in self.families if family.wedding}
        for family in () if self.is_own_export else self.families:
            couple = frozenset(family.partners)
            for child in family.children if couple and couple not in married else ():
                if child.legitimate and couple.issubset(child.parents.values()):
                    child.legitimate = False
                    message = f"The parents of {child.name} never married, so {child.name} is illegitimate."
                    self._report.note(child.place, message, fatal=False)

    def _cut_loops(self) -> None:
        by_ref = {person.ref: person for person in self.people}
        graph = {person.ref: [parent.ref for parent in person.parents.values()] for person in self.people}
        for ref, parent in loops_in(graph):
            child = by_ref[ref]
            child.parents = {link: other for link, other in child.parents.items() if other.ref != parent}
            message = f"{child.name} would be their own ancestor, so the link to {by_ref[parent].name} is left out."
            self._report.note(child.place, message, fatal=False)


def _text(value: str) -> str:
    return tidy(value.replace("@@", "@"))


def _titles(record: Node, words: Words) -> list[StatedTitle]:
    """A title's date is a period, FROM one date TO another, or else the date on which it was gained."""
    found = []
    for node in record.all("TITL"):
        began, ended = (
            *re.split(r"(?:^| )TO ", tidy(node.value("DATE")).upper().removeprefix("FROM "), maxsplit=1),
            "",
        )[:2]
        for line in lines_in(node.text):
            name = _text(line).replace("\ufffd", "?")
            found.append(StatedTitle(name, *(when(date, words).year if date else None for date in (began, ended))))
    return found


def _place(record: Node, at: Node | None = None) -> Place:
    return Place(line=(at or record).line, record=tidy(record.id.strip("@"))[:40])
