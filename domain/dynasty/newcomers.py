"""People as a roster describes them, and everything that can be wrong with the description."""

import re
from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from domain.core.fields import Form, MemberId, Name, Text, Year
from domain.core.refusals import Refused
from domain.core.state import State
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, CharacterRole, Sex
from domain.dynasty.skills import Skills

# The ref of a character who came from no file, so that an export can name everyone.
OWN_REF = "regnal-{}"
OWN_ID = re.compile(OWN_REF.format("([0-9]{1,18})"))
MAX_LOOPS = 50
LONGEST_LIFE = 110
BirthOrder = Annotated[int, Field(ge=1, le=1_000_000)]
Refs = Annotated[list[Name], Field(max_length=200)]


class Newcomer(Form):
    ref: Name
    """The person's id in the file. A ref that the campaign already knows is left as it is."""
    name: Name
    sex: Sex | None = None
    born: Year | None = None
    birth_order: BirthOrder | None = None
    """Their place among their siblings, from 1. It decides where birth years are the same or unknown."""
    died: Year | None = None
    dead: bool = False
    """For someone who died in an unknown year."""
    cause_of_death: Text | None = None
    dynasty: Name | None = None
    father: Name | None = None
    mother: Name | None = None
    adopter: Name | None = None
    heir: Name | None = None
    spouses: Refs = []
    """Living or dead."""
    divorced: Refs = []
    player: MemberId | None = None
    role: CharacterRole = "auxiliary"
    skills: Skills | None = None
    legitimate: bool = True
    barren: bool = False
    defect: bool = False
    exempt: bool = False
    approved: bool = True
    disinherited: bool = False
    abdicated: bool = False
    vow: Name | None = None
    """The order that they are sworn to."""
    origin: Literal["born", "imported", "created", "wed"] = "imported"
    """How they came into the campaign that they are moved from."""
    spared_childhood: bool | None = None
    """Whether they skip the rolls of childhood. By default, main characters do."""

    @property
    def alive(self) -> bool:
        return self.died is None and not self.dead

    @property
    def parents(self) -> dict[str, str]:
        return {field: ref for field in ("father", "mother", "adopter") if (ref := getattr(self, field))}

    @property
    def links(self) -> list[tuple[str, str]]:
        """Each field that names another person, with that person's ref."""
        links = [*self.parents.items(), *([("heir", self.heir)] if self.heir else [])]
        return links + [(field, ref) for field in ("spouses", "divorced") for ref in getattr(self, field)]


class Finding(NamedTuple):
    row: int
    field: str
    message: str
    fatal: bool = True


class Couple(NamedTuple):
    row: int
    refs: tuple[str, str]
    divorced: bool


def ref_of(character: Character) -> str:
    return character.ref or OWN_REF.format(character.id)


def known_refs(state: State) -> dict[str, Character]:
    return {ref_of(character): character for character in state[Character]}


def known_among(state: State, people: list[Newcomer]) -> dict[str, Character]:
    """The existing characters whom a roster lists or links to, by ref.

    Others are not loaded, since there may be very many.
    """
    refs, characters = {ref for person in people for _, ref in [("ref", person.ref), *person.links]}, state[Character]
    own = (characters.get(int(found[1])) for found in map(OWN_ID.fullmatch, refs) if found)
    named = [*(character for ref in refs for character in characters.where("ref", ref)), *filter(None, own)]
    return {ref: character for character in sorted(named, key=attrgetter("id")) if (ref := ref_of(character)) in refs}


def is_taken_for(person: Newcomer, known: Character) -> bool:
    """Whether a row with a known id really is that character. Two files may use one id for different people."""
    same_birth = person.born is not None and (person.born, person.sex) == (known.born, known.sex)
    return same_birth or person.name in (known.name, *known.former_names)


def couples(people: list[Newcomer], known: dict[str, Character]) -> Iterator[Couple]:
    """Each new marriage once, whether one partner lists it or both do. Those that ended in divorce come first."""
    for divorced in (True, False):
        seen: set[frozenset[str]] = set()
        for row, person in enumerate(people):
            for partner in person.divorced if divorced else person.spouses:
                pair = frozenset((person.ref, partner))
                if len(pair) == 2 and pair not in seen and not pair <= known.keys():
                    seen.add(pair)
                    yield Couple(row, (person.ref, partner), divorced)


def loops_in(parents: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    """One link from child to parent in each loop of the family tree.

    Without these links nobody is their own ancestor.
    """
    parents = dict(parents)
    for _ in range(MAX_LOOPS):
        try:
            TopologicalSorter(parents).prepare()
        except CycleError as error:
            parent, child = error.args[1][:2]
        else:
            return
        parents[child] = [ref for ref in parents[child] if ref != parent]
        yield child, parent


class Review:
    """Finds all of a roster's errors and warnings at once, so that the user can fix them all before trying again."""

    def __init__(self, state: State, people: list[Newcomer]) -> None:
        self._state, self._people = state, people
        self._known = known_among(state, people)
        self._listed = {person.ref: person for person in reversed(people)}

    def findings(self) -> list[Finding]:
        found = [
            Finding(row, field, message, fatal)
            for row, person in enumerate(self._people)
            for field, message, fatal in self._review(person)
        ]
        return sorted([*found, *self._loops(), *self._bigamy()])

    def _find(self, ref: str) -> Character | Newcomer | None:
        return self._known.get(ref) or self._listed.get(ref)

    def _review(self, person: Newcomer) -> Iterator[tuple[str, str, bool]]:
        if self._listed[person.ref] is not person:
            yield "ref", f"The id {person.ref} is used twice.", True
        elif known := self._known.get(person.ref):
            if not is_taken_for(person, known):
                yield "ref", f"The id {person.ref} already belongs to {known.name}. Give {person.name} another.", True
        else:
            yield from self._years(person)
            yield from self._links(person)
            yield from self._sheet(person)

    def _years(self, person: Newcomer) -> Iterator[tuple[str, str, bool]]:
        year, written = self._state.year, self._state.rules.words.year
        for field, value in (("born", person.born), ("died", person.died)):
            if value is not None and value > year:
                yield field, f"{written(value)} is after the campaign's year, {written(year)}.", True
        if person.born is not None and person.died is not None and person.died < person.born:
            yield "died", f"Died in {written(person.died)}, before being born in {written(person.born)}.", True
        if person.cause_of_death and person.alive:
            yield "cause_of_death", f"{person.name} has a cause of death, but is not given as dead.", True
        last = year if person.alive else person.died
        if person.born is not None and last is not None and (age := last - person.born) > LONGEST_LIFE:
            life = f"be {age}, and alive" if person.alive else f"have died at {age}"
            doubt = f"Born in {written(person.born)}, {person.name} would {life}. Are an age and a year mixed up?"
            yield "born", doubt, False
        if person.born is None and person.alive:
            yield "born", f"{person.name} has no birth year, so no rolls until one is set.", False

    def _links(self, person: Newcomer) -> Iterator[tuple[str, str, bool]]:
        for field, ref in person.links:
            other = self._find(ref)
            if ref == person.ref:
                yield field, f"{person.name} is linked to themselves.", True
            elif other is None:
                yield field, f"No one has the id {ref}.", True
            elif field in ("father", "mother"):
                if other.sex == ("F" if field == "father" else "M"):
                    sex = "female" if other.sex == "F" else "male"
                    yield field, f"{other.name} is {sex}, so cannot be the {field}.", True
                elif field == "mother" and ref == person.father:
                    yield field, f"{other.name} cannot be both father and mother.", True
                elif other.born is not None and person.born is not None and other.born >= person.born:
                    birth = self._state.rules.words.year(other.born)
                    yield field, f"{other.name} was born in {birth}, not before this child.", False

    def _sheet(self, person: Newcomer) -> Iterator[tuple[str, str, bool]]:
        rules = FamilyRules.of(self._state)
        try:
            spent = sum(person.skills.levels(rules).values()) if person.skills else 0
        except Refused as refusal:
            yield "skills", str(refusal), True
            return
        if person.role != "main" and spent:
            yield "role", "An auxiliary has no skills by the rules. These are kept.", False
        elif person.role == "main" and person.alive and person.born is not None:
            age = self._state.year - person.born
            if spent != rules.points_at(age):
                yield (
                    "skills",
                    f"{spent} skill points, where age {age} starts with {rules.points_at(age)}.",
                    False,
                )

    def _loops(self) -> Iterator[Finding]:
        rows = {p.ref: row for row, p in enumerate(self._people) if self._listed[p.ref] is p}
        graph = {ref: [*self._listed[ref].parents.values()] for ref in rows if ref not in self._known}
        for child, parent in loops_in(graph):
            person = self._listed[child]
            for field in (field for field, ref in person.parents.items() if ref == parent != child):
                yield Finding(rows[child], field, f"{person.name} is their own ancestor.")

    def _bigamy(self) -> Iterator[Finding]:
        spouses = Counter({ref: len(character.spouses) for ref, character in self._known.items()})
        for row, refs, divorced in couples(self._people, self._known):
            pair = [person for ref in refs if (person := self._find(ref)) and person.alive]
            if len(pair) == 2 and not divorced:
                spouses.update(refs)
                for ref, person in zip(refs, pair, strict=True):
                    if spouses[ref] > FamilyRules.of(self._state).spouses:
                        message = f"{person.name} would have more living spouses than the house rules allow."
                        yield Finding(row, "spouses", message)
