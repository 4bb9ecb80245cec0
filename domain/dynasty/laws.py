"""The laws of succession: who comes after whom."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain
from math import inf

from domain.dynasty.kinship import Kin
from domain.dynasty.people import DEFAULT_LAW, Character, Dynasty, Law

LAWS: dict[Law, str] = {
    "male_preference": "Sons before daughters, eldest first. A dead heir's children take that heir's place.",
    "absolute": "The eldest child first, whatever their sex.",
    "male_only": "Only men, and only through men.",
    "ultimogeniture": "The youngest child first.",
    "seniority": "The eldest living member of the house.",
    "appointment": "Only a designated heir. Otherwise a moderator appoints, by merit or election.",
}


def by_age(person: Character) -> tuple[bool, int, float, int]:
    """A sort key that puts the eldest first.

    Those born in one year go by birth order, or else in the order they were recorded.
    """
    return (person.born is None, person.born or 0, person.birth_order or inf, person.id)


def eldest_first(siblings: Iterable[Character]) -> list[Character]:
    """The children of one parent. One with no birth year goes where their birth order puts them, or else last."""
    ranked = sorted(siblings, key=by_age)
    undated = deque(person for person in ranked if person.born is None)
    merged: list[Character] = []
    for person in ranked[: len(ranked) - len(undated)]:
        while undated and (undated[0].birth_order or inf) <= (person.birth_order or len(merged) + 1):
            merged.append(undated.popleft())
        merged.append(person)
    return [*merged, *undated]


def _ranked(children: list[Character], law: Law) -> list[Character]:
    ranked = [child for child in eldest_first(children) if child.legitimate]
    match law:
        case "absolute":
            return ranked
        case "male_only":
            return [child for child in ranked if child.sex == "M"]
        case "ultimogeniture":  # a child whose age is unknown still comes last
            ranked.reverse()
            return sorted(ranked, key=lambda child: child.born is None and child.birth_order is None)
    return sorted(ranked, key=lambda child: child.sex != "M")


def descent(kin: Kin, root: Character, law: Law, seen: set[int]) -> Iterator[Character]:
    """The root and their descendants, depth first."""
    waiting = [root]
    while waiting:
        person = waiting.pop()
        if person.id not in seen:
            seen.add(person.id)
            yield person
            waiting += reversed(_ranked(kin.children(person.id), law))


def _forebear(kin: Kin, person: Character, dynasty: int | None) -> Character | None:
    """The parent through whom a claim to inherit comes. That is the parent of the same house, if there is one."""
    parents = [kin.person(id) for id in person.parents]
    return next((p for p in parents if p.dynasty == dynasty), parents[0] if parents else None)


def next_of_kin(
    kin: Kin, start: Character, law: Law, parent_of: Callable[[Character], Character | None] | None = None
) -> Iterator[Character]:
    """Descendants, then each forebear's other descendants, then the forebear. The dead are included.

    `parent_of` chooses each forebear, for a claim that does not follow the house.
    """
    seen: set[int] = set()
    person: Character | None = start
    while person:
        line = descent(kin, person, law, seen)
        forebear = next(line, None)
        yield from line
        if forebear and forebear is not start and (law != "male_only" or forebear.sex == "M"):
            yield forebear
        person = parent_of(person) if parent_of else _forebear(kin, person, start.dynasty)
        if law == "male_only" and person and person.sex != "M":
            return


def kin_on_both_sides(kin: Kin, start: Character, law: Law) -> Iterator[Character]:
    """As `next_of_kin`, but through every forebear: the parents' lines, then the grandparents', and so on.

    In each generation the side of one's own house comes first. The dead are included.
    """
    if law == "male_only":
        yield from next_of_kin(kin, start, law)
        return
    seen: set[int] = set()
    reached, forebears = {start.id}, deque([start])
    while forebears:
        forebear = forebears.popleft()
        yield from (person for person in descent(kin, forebear, law, seen) if person.id != forebear.id)
        if forebear is not start:
            yield forebear
        parents = [kin.person(id) for id in forebear.parents if id not in reached]
        reached.update(forebear.parents)
        forebears += sorted(parents, key=lambda parent: parent.dynasty != start.dynasty)


def line_of_succession(
    kin: Kin, dynasty: Dynasty, head: Character, living: Collection[Character], both_sides: bool = True
) -> Iterator[Character]:
    """Who would follow `head`, among the house's living members. A living designated heir comes first.

    The house's own line is followed to its end before kin through the other parents. Engine 1 stopped there.
    """
    eligible = {person.id: person for person in living if person.may_inherit and person.id != head.id}
    designated = [kin.person(head.heir)] if head.heir else []
    if designated and designated[0].living_in == dynasty.id and not designated[0].barred:
        eligible.pop(designated[0].id, None)
        yield designated[0]
    if dynasty.law == "seniority":
        yield from sorted(eligible.values(), key=by_age)
    elif dynasty.law != "appointment" and eligible:
        others = kin_on_both_sides(kin, head, dynasty.law) if both_sides else ()
        for person in chain(next_of_kin(kin, head, dynasty.law), others):
            if person.id in eligible:
                yield eligible.pop(person.id)
                if not eligible:
                    return


def personal_heir(kin: Kin, dead: Character, law: Law, both_sides: bool = True) -> Character | None:
    """Who inherits from someone who held no seat. Unlike a seat, property may pass to another house."""
    designated = [kin.person(dead.heir)] if dead.heir else []
    if designated and designated[0].alive and not designated[0].barred:
        return designated[0]
    walk = kin_on_both_sides if both_sides else next_of_kin
    line = walk(kin, dead, DEFAULT_LAW if law in ("seniority", "appointment") else law)
    return next((person for person in line if person.may_inherit), None)


def _from_the_founder(kin: Kin, person: Character, seen: set[int]) -> list[Character]:
    """The person's line within the house, from the earliest ancestor who is not in `seen` down to the person."""
    line = [person]
    while (elder := _forebear(kin, line[-1], person.dynasty)) and elder.dynasty == person.dynasty:
        if elder.id in seen:
            break
        line.append(elder)
    return line[::-1]


def senior_claimant(
    kin: Kin, dynasty: Dynasty, members: Collection[Character], founders: bool = True
) -> Character | None:
    """Chooses a head for a house that was imported without one: the first living member of its eldest line.

    With `founders`, each line is followed from its founder, who may have no birth year. Before engine 3, founders with
    no birth year came last.
    """
    seniors = sorted(members, key=by_age)
    seen: set[int] = set()
    roots = (root for each in seniors for root in (_from_the_founder(kin, each, seen) if founders else [each]))
    lines = chain.from_iterable(descent(kin, root, dynasty.law, seen) for root in roots)
    claimants = seniors if dynasty.law == "seniority" else lines
    eligible = (person for person in claimants if person.may_inherit and person.dynasty == dynasty.id)
    return next((person for person in eligible if dynasty.law != "male_only" or person.sex == "M"), None)
