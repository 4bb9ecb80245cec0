"""The realm as an outline: under each title or house, the titles held of it and the houses sworn to it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from domain.core.facts import Mention
from domain.core.fields import MAX_ID
from domain.dynasty.people import Dynasty, house
from domain.titles.titles import title
from projections.reading.reader import Reader
from projections.titles.lists import Oath, OathQuery, TitleQuery, TitleView, fealty, titles


class Node(NamedTuple):
    depth: int
    # The row of the one that it stands under.
    above: int | None
    # One of these two.
    title: TitleView | None
    house: Dynasty | None
    oath: Oath | None


def realm_tree(reader: Reader) -> Iterator[Node]:
    """Depth first. A title that is under no other stands under its holder's house, if that house is sworn."""
    crowns = {title(t.id): t for t in titles(reader, TitleQuery(limit=MAX_ID)) if t.abolished is None}
    oaths = {house(oath.id): oath for oath in fealty(reader, OathQuery(limit=MAX_ID)) if oath.binds}
    named = {end for key, oath in oaths.items() for end in (key, oath.to) if end.kind == Dynasty.KIND}
    houses = {house(id): found for id, found in reader.many(Dynasty, (end.id for end in named)).items()}
    above: dict[Mention, Mention | None] = {}
    for key, crown in crowns.items():
        own = house(crown.holder_dynasty or 0)
        above[key] = title(crown.under) if crown.under else own if own in oaths else None
    for key in sorted(houses, key=lambda key: houses[key].name.casefold()):
        # A liege house that is sworn to no one stands under its highest title.
        highest = (
            next((each for each, crown in crowns.items() if crown.holder_dynasty == key.id), None)
            if key not in oaths
            else None
        )
        above[key] = oaths[key].to if key in oaths else highest
    below: defaultdict[Mention | None, list[Mention]] = defaultdict(list)
    for key, parent in above.items():
        below[parent].append(key)
    rows: dict[Mention, int] = {}
    # Whatever no root leads to is in a loop of titles, and is drawn from its highest.
    for root in (*below[None], *above):
        waiting: list[tuple[Mention, int, int | None]] = [(root, 0, None)]
        while waiting:
            key, depth, row = waiting.pop()
            if key not in rows:
                rows[key] = len(rows)
                yield Node(depth, row, crowns.get(key), houses.get(key), oaths.get(key))
                waiting += [(child, depth + 1, rows[key]) for child in reversed(below[key])]
