"""A campaign as a family tree. It holds legal parents only, as the pages do."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import gedcom7
from gedcom7.types import GedcomStructure

from domain.dynasty.laws import eldest_first
from domain.dynasty.marriage import Marriage
from domain.dynasty.newcomers import ref_of
from domain.dynasty.people import Character, Dynasty
from formats.drafts import StatedTitle
from formats.gedcom.dates import YEAR_ZERO
from formats.gedcom.unread import BIRTH_ORDER, LEGITIMATE, LONG_ID, OWN_ID
from formats.spreadsheets.years import written
from formats.subjects import subjects
from projections.reading.reader import Reader

Version = Literal["5.5.1", "7.0"]
Part = GedcomStructure | None
# Families and the submitter have ids with an underscore, so a person's is never one of theirs.
_PLAIN_ID = re.compile(r"(?!VOID$)[A-Z0-9]{1,20}")
# Some readers count bytes, and a character takes up to four.
LINE_BYTES, PIECE = 240, 60
# In version 5.5.1.
LONGEST_REFN = 20


@dataclass
class Household:
    id: str
    partners: list[Character]
    marriage: Marriage | None = None
    children: list[Character] = field(default_factory=list)
    adoptive: bool = False


def _households(people: dict[int, Character], marriages: list[Marriage]) -> list[Household]:
    households: list[Household] = []

    def add(partners: list[int], marriage: Marriage | None = None, adoptive: bool = False) -> Household:
        households.append(Household(f"@F_{len(households) + 1}@", [people[id] for id in partners], marriage))
        households[-1].adoptive = adoptive
        return households[-1]

    def husband_first(id: int) -> int:
        return {"M": 0, None: 1, "F": 2}[people[id].sex]

    homes: dict[tuple[int | None, int | None, bool], Household] = {}
    pairs = {(person.father, person.mother) for person in people.values()}
    for marriage in marriages:
        one, other = sorted(marriage.partners, key=husband_first)
        one, other = (other, one) if (other, one) in pairs else (one, other)
        homes[one, other, False] = add([one, other], marriage)
    for person in people.values():
        for key in ((person.father, person.mother, False), (person.adopter, None, True)):
            if parents := [id for id in key[:2] if id]:
                homes[key] = homes.get(key) or add(parents, adoptive=key[2])
                homes[key].children.append(person)
    return households


def _pieces(text: str) -> Iterator[str]:
    """Version 5.5.1 has lines of at most 255 characters. Its readers trim them, so no cut is beside a space."""
    while len(text.encode()) + text.count("@") > LINE_BYTES:
        cuts = range(PIECE, 0, -1)
        cut = next((at for at in cuts if " " not in text[at - 1 : at + 1]), PIECE)
        yield text[:cut]
        text = text[cut:]
    yield text


class _Writer:
    def __init__(self, reader: Reader, version: Version) -> None:
        self._reader, self._version, self._seven = reader, version, version == "7.0"
        self._people = {person.id: person for person in reader.all(Character)}
        self._houses = {house.id: house.name for house in reader.all(Dynasty)}
        self._titles: defaultdict[int, list[StatedTitle]] = defaultdict(list)
        for holder, stated in (each for subject in subjects() for each in subject.in_a_tree(reader)):
            self._titles[holder].append(stated)
        self._households = _households(self._people, reader.all(Marriage))

    def records(self) -> list[GedcomStructure]:
        links: defaultdict[int, list[Part]] = defaultdict(list)
        for home in self._households:
            for child in home.children:
                pedigree = self._node("PEDI", "ADOPTED" if self._seven else "adopted") if home.adoptive else None
                links[child.id].append(self._node("FAMC", "", pedigree, pointer=home.id))
            for partner in home.partners:
                links[partner.id].append(self._node("FAMS", pointer=home.id))
        people = [self._person(person, links[person.id]) for person in self._people.values()]
        submitter = self._node("SUBM", "", self._node("NAME", self._reader.name[:60]), id="@S_1@")
        return [self._head(), submitter, *people, *map(self._family, self._households), self._node("TRLR")]

    def _node(
        self, tag: str, text: str = "", *parts: Part, id: str | None = None, pointer: str | None = None
    ) -> GedcomStructure:
        if self._seven:
            return GedcomStructure(tag, pointer, text, id, [part for part in parts if part])
        # The library doubles a leading @, as version 7 asks. Version 5.5.1 doubles every one.
        first, *rest = (piece[:1] + piece[1:].replace("@", "@@") for piece in _pieces(text))
        continued = [GedcomStructure("CONC", None, piece, None, []) for piece in rest]
        return GedcomStructure(tag, pointer, first, id, [*continued, *(part for part in parts if part)])

    def _head(self) -> GedcomStructure:
        node, older = self._node, not self._seven
        version = node("GEDC", "", node("VERS", self._version), node("FORM", "LINEAGE-LINKED") if older else None)
        charset = node("CHAR", "UTF-8") if older else None
        return node("HEAD", "", version, charset, node("SOUR", "Regnal"), node("SUBM", pointer="@S_1@"))

    def _event(self, tag: str, year: int | None, *parts: Part) -> GedcomStructure:
        if year is None:
            return self._node(tag, "Y", *parts)
        if written(self._reader.rules.words, year):
            return self._node(tag, "", self._node("DATE", self._year(year)), *parts)
        if self._seven:
            return self._node(tag, "", self._node("DATE", "1 BCE", self._node("PHRASE", YEAR_ZERO)), *parts)
        return self._node(tag, "", self._node("DATE", f"INT 1 B.C. ({YEAR_ZERO})"), *parts)

    def _year(self, year: int) -> str:
        return (
            str(year)
            if year > 0
            else f"{-(written(self._reader.rules.words, year) or -1)} {'BCE' if self._seven else 'B.C.'}"
        )

    def _title(self, stated: StatedTitle) -> GedcomStructure:
        """A period has no room for a phrase, so a year 0 in one is plain 1 BCE."""
        ends = (("FROM", stated.began), ("TO", stated.ended))
        period = " ".join(f"{word} {self._year(year)}" for word, year in ends if year is not None)
        return self._node("TITL", stated.name, self._node("DATE", period) if period else None)

    def _own_id(self, ref: str) -> Part:
        if _PLAIN_ID.fullmatch(ref):
            return None
        if self._seven or len(ref) + ref.count("@") <= LONGEST_REFN:
            return self._node("REFN", ref, self._node("TYPE", OWN_ID))
        return self._node(LONG_ID, ref)

    def _person(self, person: Character, links: list[Part]) -> GedcomStructure:
        node, house, ref = self._node, self._houses.get(person.dynasty or 0, ""), ref_of(person)
        whole = f"{person.name.replace('/', ' ')} /{house.replace('/', ' ')}/".lstrip()
        cause = node("CAUS", person.cause_of_death) if person.cause_of_death else None
        return node(
            "INDI",
            "",
            node("NAME", whole, node("GIVN", person.name), node("SURN", house) if house else None),
            node("SEX", person.sex or "U"),
            None if person.born is None else self._event("BIRT", person.born),
            None if person.alive else self._event("DEAT", person.died, cause),
            *map(self._title, self._titles[person.id]),
            self._own_id(ref),
            node(BIRTH_ORDER, str(person.birth_order)) if person.birth_order else None,
            None if person.legitimate else node(LEGITIMATE, "N"),
            *links,
            id=_id_of(person),
        )

    def _family(self, home: Household) -> GedcomStructure:
        node, marriage, first = self._node, home.marriage, home.partners[0]
        alone = len(home.partners) == 1
        mother = alone and (first.sex == "F" or any(child.mother == first.id for child in home.children))
        roles = zip(("WIFE",) if mother else ("HUSB", "WIFE"), home.partners, strict=False)
        unwed = None if alone else node("NO", "MARR") if self._seven else node("_NMR")
        return node(
            "FAM",
            "",
            *(node(role, pointer=_id_of(partner)) for role, partner in roles),
            *(node("CHIL", pointer=_id_of(child)) for child in eldest_first(home.children)),
            self._event("MARR", marriage.began) if marriage else unwed,
            self._event("DIV", marriage.ended) if marriage and marriage.ended_by == "divorce" else None,
            id=home.id,
        )


def _id_of(person: Character) -> str:
    return f"@{person.ref}@" if person.ref and _PLAIN_ID.fullmatch(person.ref) else f"@I_{person.id}@"


def family_tree(reader: Reader, version: Version) -> bytes:
    return gedcom7.dumps(_Writer(reader, version).records(), byte_order_mark=version == "7.0").encode()
