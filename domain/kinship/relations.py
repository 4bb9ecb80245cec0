"""Every way in which two people are related: by blood, by adoption and by marriage."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character
from domain.kinship.descent import Descent, descents
from domain.kinship.family import Family
from domain.kinship.terms import blood_term, kin_term, step_term, word_for

# "law" is kinship on the record that a true father has shown not to be of the blood.
Kind = Literal["blood", "adoption", "law", "marriage", "step", "in_law"]
_KINDS: tuple[Kind, ...] = ("marriage", "blood", "adoption", "law", "step", "in_law")

MAX_RELATIONS = 10
# Kinship by marriage is followed as far as a spouse's second cousins.
IN_LAW_GENERATIONS = 3


class Relation(NamedTuple):
    """What the second person is to the first."""

    name: str
    kind: Kind
    # From the first person to the second. The last person of each part married the first of the next.
    parts: tuple[Descent, ...]

    @property
    def nearness(self) -> tuple[int, int]:
        return sum(part.up + part.down + 1 for part in self.parts), _KINDS.index(self.kind)


def _by_descent(family: Family, one: Character, other: Character, most: int) -> list[Relation]:
    return [
        Relation(kin_term(found, other.sex), "adoption" if found.adoptive else "blood", (found,))
        for found in descents(family, one.id, other.id, most)
    ]


def _holds_in(family: Family, found: Descent) -> bool:
    """Whether each person in two lines is the child of the next, and the lines meet at no further parent."""
    people = family.people(found.people)
    lines = [line for line in (found.rise, found.fall[::-1]) if line]
    eldest = [set((family.parents if found.adoptive else family.birth_parents)(people[line[-1]])) for line in lines]
    shared = set.intersection(*eldest)
    meet = shared == set(found.ancestors) if len(lines) == 2 and not found.adoptive else shared >= set(found.ancestors)
    return meet and all(parent in family.parents(people[child]) for line in lines for child, parent in pairwise(line))


def _with_true_fathers(family: Family, one: Character, other: Character, most: int) -> list[Relation]:
    """Where the blood and the record differ, both are named."""
    true = _by_descent(family, one, other, most)
    if not family.true_fathers:
        return true
    on_record = replace(family, true_fathers={})
    recorded = _by_descent(on_record, one, other, most)
    relations = []
    for each in true:
        revealed = each.kind == "blood" and not _holds_in(on_record, each.parts[0])
        name = f"true {each.name}" if each.name == "father" else f"{each.name} by blood"
        relations.append(each._replace(name=name) if revealed else each)
    lost = (each for each in recorded if not _holds_in(family, each.parts[0]))
    return relations + [Relation(f"legal {each.name}", "law", each.parts) for each in lost]


def _spouse_term(marriage: Marriage, person: Character, spouse: Character) -> str:
    word = word_for("spouse", spouse.sex)
    if marriage.ended_by == "divorce":
        return f"former {word}"
    if person.alive != spouse.alive:
        return word_for("widow", spouse.sex) if spouse.alive else f"late {word}"
    return word


def _over_before(marriage: Marriage, person: Character) -> bool:
    return marriage.ended is not None and person.born is not None and marriage.ended < person.born


def _former(marriage: Marriage) -> str:
    """In-laws stay in-laws after a death, but not after a divorce."""
    return "former " if marriage.ended_by == "divorce" else ""


class _ByMarriage:
    def __init__(self, family: Family, one: Character, other: Character) -> None:
        self.family, self.one, self.other = family, one, other
        self.own, self.theirs = family.spouses(one), family.spouses(other)
        self.first, self.last = Descent.of_one(one.id), Descent.of_one(other.id)

    def __iter__(self) -> Iterator[Relation]:
        if marriage := self.own.get(self.other.id):
            yield Relation(_spouse_term(marriage, self.one, self.other), "marriage", (self.first, self.last))
        yield from self._kin_of_a_spouse()
        yield from self._spouse_of_kin()
        yield from self._step_siblings()
        yield from self._married_to_siblings()
        yield from self._parents_of_a_couple()

    def _nearest(self, start: int, end: int, avoiding: int) -> Descent | None:
        """Kinship that runs through one of the two people is their own, and not by marriage."""
        for found in descents(self.family, start, end, 1, IN_LAW_GENERATIONS):
            next_to_spouse = found.fall[:1] if not found.up else () if found.down else found.rise[-1:]
            parents = [id for child in next_to_spouse for id in self.family.parents(self.family.person(child))]
            if avoiding not in (*found.people, *parents):
                return found
        return None

    def _kin_of_a_spouse(self) -> Iterator[Relation]:
        sex = self.other.sex
        for id, marriage in self.own.items():
            if id != self.other.id and (found := self._nearest(id, self.other.id, self.one.id)):
                term = blood_term(found.up, found.down, sex)
                kind: Kind = "in_law"
                if not found.up and not _over_before(marriage, self.family.person(found.fall[0])):
                    name, kind = _former(marriage) + step_term(0, found.down, sex), "step"
                elif not found.down or found.up == found.down == 1:
                    name = f"{_former(marriage)}{term}-in-law"
                elif found.up == 1:
                    name = f"{_former(marriage)}{term} by marriage"
                else:
                    spouse = _former(marriage) + word_for("spouse", self.family.person(id).sex)
                    name = f"{spouse}'s {kin_term(found, sex)}"
                yield Relation(name, kind, (self.first, found))

    def _spouse_of_kin(self) -> Iterator[Relation]:
        sex = self.other.sex
        for id, marriage in self.theirs.items():
            if id != self.one.id and (found := self._nearest(self.one.id, id, self.other.id)):
                term = blood_term(found.up, found.down, sex)
                kind: Kind = "in_law"
                if not found.down and not _over_before(marriage, self.family.person(found.rise[-1])):
                    name, kind = _former(marriage) + step_term(found.up, 0, sex), "step"
                elif not found.up or found.up == found.down == 1:
                    name = f"{_former(marriage)}{term}-in-law"
                elif found.down == 1:
                    name = f"{_former(marriage)}{term} by marriage"
                else:
                    when = _former(marriage) if found.down else "earlier "
                    name = f"{kin_term(found, self.family.person(id).sex)}'s {when}{word_for('spouse', sex)}"
                yield Relation(name, kind, (found, self.last))

    def _couples(self, own: Mapping[int, Character], theirs: Mapping[int, Character]) -> Iterator[Marriage]:
        """The marriages between two groups, with the partner from the first group first."""
        for marriage in self.family.marriages([id for person in own.values() for id in person.marriages]).values():
            for partners in (marriage.partners, marriage.partners[::-1]):
                if partners[0] in own and partners[1] in theirs:
                    yield Marriage(marriage.id, partners, marriage.began, None, marriage.ended, marriage.ended_by)

    def _step_siblings(self) -> Iterator[Relation]:
        one, other = self.one, self.other
        own, theirs = (self.family.people(self.family.parents(each)) for each in (one, other))
        if own.keys().isdisjoint(theirs) and set(one.parents).isdisjoint(other.parents):
            for marriage in self._couples(own, theirs):
                if not (_over_before(marriage, one) or _over_before(marriage, other)):
                    parts = (
                        Descent((one.id,), marriage.partners[:1], ()),
                        Descent((), marriage.partners[1:], (other.id,)),
                    )
                    yield Relation(_former(marriage) + step_term(1, 1, other.sex), "step", parts)

    def _married_to_siblings(self) -> Iterator[Relation]:
        for own, marriage in self.own.items():
            for theirs, their_marriage in self.theirs.items():
                if len({own, theirs, self.one.id, self.other.id}) == 4:
                    for found in descents(self.family, own, theirs, 1, generations=1):
                        if found.up == found.down:
                            former = _former(marriage) or _former(their_marriage)
                            name = f"{former}{word_for('sibling', self.other.sex)}-in-law"
                            yield Relation(name, "in_law", (self.first, found, self.last))

    def _parents_of_a_couple(self) -> Iterator[Relation]:
        one, other = self.one, self.other
        children = self.family.children([one.id, other.id])
        own = {child.id: child for child in children if other.id not in child.parents}
        theirs = {child.id: child for child in children if one.id not in child.parents}
        for marriage in self._couples(own, theirs):
            child, partner = marriage.partners
            if one.id != partner and other.id != child:
                in_law = f"{_former(marriage)}{word_for('parent', other.sex)}-in-law"
                parts = Descent((), (one.id,), (child,)), Descent((partner,), (other.id,), ())
                yield Relation(f"{word_for('child', own[child].sex)}'s {in_law}", "in_law", parts)


def _by_a_cousins_marriage(relation: Relation) -> bool:
    """Nobody mentions that when there is a nearer tie."""
    return relation.kind == "in_law" and any(min(part.up, part.down) > 1 for part in relation.parts)


def relations(family: Family, one: Character, other: Character, most: int = MAX_RELATIONS) -> list[Relation]:
    """What `other` is to `one`, nearest first. It has at most `most` by descent, besides those by marriage."""
    if one.id == other.id:
        return []
    # Marriages make kin of the families on record, whoever the true fathers are.
    by_marriage = _ByMarriage(replace(family, true_fathers={}), one, other)
    found = sorted([*_with_true_fathers(family, one, other, most), *by_marriage], key=lambda each: each.nearness)
    return found[:1] + [each for each in found[1:] if not _by_a_cousins_marriage(each)]
