"""How two characters are related, as far as the reader may know."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

from msgspec import Struct

from domain.core.fields import CharacterId
from domain.dynasty.marriage import Marriage
from domain.dynasty.parentage import KnownFather, Paternity
from domain.dynasty.people import Character
from domain.kinship.descent import Descent, descents
from domain.kinship.family import Family
from domain.kinship.relations import MAX_RELATIONS, Kind, Relation, relations
from domain.kinship.terms import kin_term, times
from projections.dynasty.people import children_of
from projections.reading.listings import Query
from projections.reading.reader import Reader, shared

# How many relationships a sentence names.
NAMED_AT_ONCE = 3


class Part(Struct, frozen=True):
    """Two lines of descent from the same ancestors."""

    # From a person up to a child of the ancestors, and from another of their children down to a second person.
    rise: tuple[int, ...]
    ancestors: tuple[int, ...]
    fall: tuple[int, ...]


class Relationship(Struct, frozen=True):
    # What `other` is to `character`.
    name: str
    kind: Kind
    # The ancestors that they share. Kin by marriage share none.
    ancestors: tuple[int, ...]
    # For blood kin, the generations from `character` and from `other` to those ancestors.
    up: int | None
    down: int | None
    through: str
    # From `character` to `other`. The last person of each part married the first of the next.
    parts: tuple[Part, ...]
    # It is known only from a sealed true father.
    secret: bool = False


def _family(reader: Reader, true_fathers: Mapping[int, int]) -> Family:
    people, marriages = partial(reader.many, Character), partial(reader.many, Marriage)
    return Family(people, marriages, partial(children_of, reader), true_fathers)


def _through(reader: Reader, parts: Sequence[Descent]) -> str:
    def named(ids: Sequence[int]) -> str:
        return " and ".join(reader.one(Character, id).name for id in ids)

    def end(part: Descent, first: bool) -> int:
        return part.people[0 if first else -1]

    if len(parts) > 1:
        couples = (named([end(one, False), end(next_one, True)]) for one, next_one in pairwise(parts))
        return f"By the marriage of {', and of '.join(couples)}."
    (part,) = parts
    line, ancestors = part.rise or part.fall[::-1], named(part.ancestors)
    if part.up + part.down == 1:
        return f"{named(line)} {'was adopted by' if part.adoptive else 'is a child of'} {ancestors}."
    if part.rise and part.fall:
        descent = f"Both {'are children of' if part.up == part.down == 1 else 'descend from'} {ancestors}."
    else:
        descent = f"{named(line[:1])} descends from {ancestors}, through {named(line[-1:])}."
    adoptions = (
        f"{named([child])} was adopted by {named([parent])}."
        for side in (part.rise, part.fall[::-1])
        for child, parent in pairwise((*side, part.ancestors[0]))
        if part.adoptive and reader.one(Character, child).adopter == parent
    )
    return " ".join((descent, *adoptions))


def _shown(reader: Reader, relation: Relation, secret: bool) -> Relationship:
    first = relation.parts[0]
    ancestors = first.ancestors if len(relation.parts) == 1 else ()
    up, down = (first.up, first.down) if relation.kind == "blood" else (None, None)
    parts = tuple(Part(part.rise, part.ancestors, part.fall) for part in relation.parts)
    through = _through(reader, relation.parts)
    return Relationship(relation.name, relation.kind, ancestors, up, down, through, parts, secret)


def _known_fathers(reader: Reader) -> dict[int, int]:
    return {known.id: known.father for known in reader.all(KnownFather)}


@shared
def public_relationships(reader: Reader, one: int, other: int, most: int = MAX_RELATIONS) -> list[Relationship]:
    """They are the same for every reader."""
    pair = reader.one(Character, one), reader.one(Character, other)
    return [_shown(reader, each, False) for each in relations(_family(reader, _known_fathers(reader)), *pair, most)]


def relationships(reader: Reader, one: int, other: int, most: int = MAX_RELATIONS) -> list[Relationship]:
    """Where several true fathers have been named for a child, the latest that the reader may know of counts."""
    public, known = public_relationships(reader, one, other, most), _known_fathers(reader)
    fathers = known | {sealed.child: sealed.father for sealed in reader.all(Paternity)}
    if fathers == known:
        return public
    found = relations(_family(reader, fathers), reader.one(Character, one), reader.one(Character, other), most)
    return [shown if (shown := _shown(reader, each, False)) in public else _shown(reader, each, True) for each in found]


def descent_from(reader: Reader, one: int, other: int) -> str | None:
    """What `other` is to `one` on the record, by birth or adoption. That is all that a succession goes by."""
    found = descents(_family(reader, {}), one, other, 1) if one != other else []
    return kin_term(found[0], reader.one(Character, other).sex) if found else None


def in_brief(found: Sequence[Relationship]) -> str:
    """Such as "wife and double first cousin"."""
    counts = list(Counter(each.name for each in found).items())[:NAMED_AT_ONCE]

    def repeated(name: str, count: int) -> str:
        return f"double {name}" if count == 2 and name.endswith(" cousin") else f"{name} {times(count)} over"

    *most, last = (name if count == 1 else repeated(name, count) for name, count in counts)
    return f"{', '.join(most)} and {last}" if most else last


def in_a_sentence(reader: Reader, one: int, other: int, found: Sequence[Relationship]) -> str:
    first, second = (reader.one(Character, id).name for id in (one, other))
    if one == other:
        return f"Both of those are {first}. Choose two different people."
    return (
        f"{second} is {first}'s {in_brief(found)}." if found else f"{first} and {second} are not known to be related."
    )


def kinship_of_a_match(reader: Reader, one: int, other: int) -> str | None:
    """For the terms of an offer, which both sides must read alike. So it tells no secret."""
    found = public_relationships(reader, one, other, NAMED_AT_ONCE)
    return in_a_sentence(reader, one, other, found) if found else None


def secret_kinship_of_a_match(reader: Reader, one: int, other: int) -> str | None:
    """What the terms leave out, for a reader who knows of a sealed true father."""
    found = [each for each in relationships(reader, one, other, NAMED_AT_ONCE) if each.secret]
    return f"Because of a sealed true father, {in_a_sentence(reader, one, other, found)}" if found else None


class RelationshipQuery(Query):
    character: CharacterId
    other: CharacterId


def relationship(reader: Reader, query: RelationshipQuery) -> list[Relationship]:
    """What one character (`other`) is to another (`character`), nearest first.

    Nearest means the fewest steps from parent to child or between spouses, and blood comes first among equals. The
    `kind` is blood, adoption, marriage, step, in_law, or law where a true father is known. For blood kin, `up` and
    `down` count the generations from each of the two to their shared `ancestors`. At most ten relationships by descent
    are listed, and in-laws are followed as far as a spouse's second cousins.
    """
    return query.slice(relationships(reader, query.character, query.other))
