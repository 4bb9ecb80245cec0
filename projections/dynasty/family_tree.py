"""A family as a tree of descent. Cousins marry, so each person is expanded once and any repeat is marked."""

from dataclasses import dataclass, field

from domain.dynasty.laws import by_age
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character
from projections.dynasty.people import by_parent, children_of
from projections.reading.reader import Reader

MAX_BRANCHES = 1_500
MAX_GENERATIONS = 60


@dataclass
class Union:
    """A person with one partner, or with none who is known, and their children."""

    partner: Character | None
    # "" for a marriage in force or one that death ended, or else "divorced" or "unwed".
    standing: str = ""
    # The partner also appears by descent.
    repeat: bool = False
    children: list["Branch"] = field(default_factory=list)


@dataclass
class Branch:
    person: Character
    repeat: bool = False
    unions: list[Union] = field(default_factory=list)
    # Children who are not drawn.
    hidden: int = 0


def by_generation(forest: list[Branch]) -> list[list[Branch]]:
    """The people of a tree, eldest generation first. Someone who is drawn twice is listed once."""
    generations = []
    while forest := [branch for branch in forest if not branch.repeat]:
        generations.append(forest)
        forest = [child for branch in forest for union in branch.unions for child in union.children]
    return generations


class Family:
    def __init__(self, reader: Reader, blood: list[Character], children: list[Character]) -> None:
        """`blood` are the family's members by descent. Only their children are followed."""
        self.blood = {person.id: person for person in blood}
        self._children = by_parent(children)
        self._marriages = reader.many(Marriage, (id for person in blood for id in person.marriages))
        partners = [id for marriage in self._marriages.values() for id in marriage.partners]
        self._people = reader.many(Character, partners + [id for child in children for id in child.parents])

    @classmethod
    def of_house(cls, reader: Reader, house: int) -> "Family":
        members = reader.having(Character, "dynasty", [house])
        return cls(reader, members, children_of(reader, (member.id for member in members)))

    @classmethod
    def from_ancestor(cls, reader: Reader, root: Character) -> "Family":
        blood, latest = {root.id: root}, [root]
        children: dict[int, Character] = {}
        while latest and len(blood) < 4 * MAX_BRANCHES:
            children |= {child.id: child for child in children_of(reader, (person.id for person in latest))}
            latest = [child for child in children.values() if child.id not in blood]
            blood |= {child.id: child for child in latest}
        return cls(reader, list(blood.values()), list(children.values()))

    def founders(self) -> list[Character]:
        """The family's members who have no parent in it, leaving out those who only married in."""
        roots = [p for p in sorted(self.blood.values(), key=by_age) if not self.blood.keys() & p.parents]
        placed = self.blood.keys() - {root.id for root in roots}
        kept = []
        for root in roots:
            partners = {self._marriages[id].other(root.id) for id in root.marriages if id in self._marriages}
            shown = all(placed.intersection(child.parents) for child in self._children[root.id])
            if not (partners & placed and shown):
                kept.append(root)
                placed.add(root.id)
        return kept

    def leading_to(self, people: list[int]) -> set[int]:
        """These people, and their forebears within the family."""
        kept, waiting = set(people), list(people)
        while waiting:
            person = self.blood.get(waiting.pop())
            fresh = set(person.parents if person else ()) - kept
            kept |= fresh
            waiting += fresh
        return kept

    def tree(self, roots: list[Character], only: set[int] | None, always: set[int]) -> list[Branch]:
        """Builds the tree a generation at a time, so that the limit cuts off the youngest.

        Those in `always` are drawn regardless.
        """
        forest = [Branch(root) for root in roots if only is None or root.id in only]
        forest = [branch for n, branch in enumerate(forest) if n < MAX_BRANCHES // 3 or branch.person.id in always]
        seen, latest, unions = {branch.person.id for branch in forest}, forest, []
        for generation in range(1, MAX_GENERATIONS + 1):
            grown: list[Branch] = []
            for branch in (branch for branch in latest if not branch.repeat and branch.person.id in self.blood):
                for child in self._children[branch.person.id]:
                    room = len(seen) < MAX_BRANCHES or child.id in always
                    if room and generation < MAX_GENERATIONS and (only is None or child.id in only):
                        grown.append(Branch(child, repeat=child.id in seen))
                        self._union(branch, child).children.append(grown[-1])
                        seen.add(child.id)
                    else:
                        branch.hidden += 1
                branch.unions = branch.unions or self._unions(branch.person)
                unions += branch.unions
            latest = grown
        for union in unions:
            union.repeat = union.partner is not None and union.partner.id in seen
        return forest

    def _unions(self, person: Character) -> list[Union]:
        marriages = (self._marriages[id] for id in person.marriages if id in self._marriages)
        latest = {marriage.other(person.id): marriage.ended_by for marriage in marriages}
        return [Union(self._people.get(id), "divorced" if end == "divorce" else "") for id, end in latest.items()]

    def _union(self, branch: Branch, child: Character) -> Union:
        branch.unions = branch.unions or self._unions(branch.person)
        by_blood = branch.person.id in (child.father, child.mother)
        other = self._people.get((child.mother if child.father == branch.person.id else child.father) or 0)
        partner = other if by_blood else None
        for union in branch.unions:
            if union.partner == partner:
                return union
        # A roster gives only each person's last marriage, so a legitimate child is taken as proof of another.
        branch.unions.insert(
            len(branch.unions) if partner else 0, added := Union(partner, "" if child.legitimate else "unwed")
        )
        return added
