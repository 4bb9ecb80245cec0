"""Who stood ahead of an heir, and why each of them was passed over."""

from collections.abc import Callable, Collection, Iterable
from itertools import islice
from typing import Literal

from msgspec import Struct

from domain.core.records import Record, record
from domain.dynasty.kinship import Kin, ancestors
from domain.dynasty.laws import eldest_first
from domain.dynasty.people import Character, Law

Reason = Literal[
    "dead",
    "illegitimate",
    "disinherited",
    "abdicated",
    "vowed",
    "unapproved",
    "other_house",
    "held_before",
    "woman",
    "daughter",
    "heir_named",
    "appointment",
    "restoration",
    "went_elsewhere",
]
# The reasons that pass over someone whom the law of succession would have chosen.
OVERRULED: tuple[Reason, ...] = ("heir_named", "appointment", "restoration", "went_elsewhere")

MAX_LOOKED_AT = 2_000
MAX_KEPT = 40
MAX_OVERRULED = 5


class PassedOver(Struct, frozen=True):
    character: int
    reason: Reason


@record("succession")
class Succession(Record, frozen=True):
    """Who was passed over when a reign began.

    It is stored because later events would hide that. Its id is the reign's id.
    """

    HISTORY_OR_RULES = True

    after: int
    law: Law | None
    passed_over: tuple[PassedOver, ...] = ()
    # How many more were passed over. The dead are the first to be left out.
    more: int = 0


class _Watched:
    """A family tree that remembers each parent whose children were looked up."""

    def __init__(self, kin: Kin) -> None:
        self.person, self._kin = kin.person, kin
        self.parents: dict[int, list[Character]] = {}

    def children(self, id: int) -> list[Character]:
        self.parents[id] = self._kin.children(id)
        return self.parents[id]


def own_bar(person: Character, law: Law | None) -> Reason | None:
    """The reason why someone cannot inherit anything under this law, if there is one."""
    bars: dict[Reason, object] = {
        "dead": not person.alive,
        "illegitimate": not person.legitimate,
        "disinherited": person.disinherited,
        "abdicated": person.abdicated,
        "vowed": person.vow,
        "unapproved": not person.approved,
        "woman": law == "male_only" and person.sex != "M",
    }
    return next((reason for reason, holds in bars.items() if holds), None)


def _left_out_by_law(kin: _Watched, law: Law | None, heir: int | None, reached: set[int]) -> Iterable[PassedOver]:
    """The elder children whom the law skips together with all their descendants, such as daughters under a male-only
    law.
    """
    heirs_line = {heir, *ancestors(kin, heir)} if heir else set()
    for children in list(kin.parents.values()):
        for child in reversed(eldest_first(children)) if law == "ultimogeniture" else eldest_first(children):
            if child.id == heir or (child.id in heirs_line and child.id in kin.parents):
                break
            if child.id in reached or child.id in kin.parents:
                continue
            if not child.legitimate:
                yield PassedOver(child.id, "illegitimate")
            elif child.sex != "M" and law in ("male_only", "male_preference"):
                yield PassedOver(child.id, "woman" if law == "male_only" else "daughter")


def stood_ahead(
    kin: Kin,
    walk: Callable[[Kin], Iterable[Character]],
    law: Law | None,
    former: int,
    heirs: Collection[int],
    reason: Callable[[Character], Reason],
) -> list[PassedOver]:
    """Those whom `walk` reaches before any of `heirs`, and then the elder children whom the law leaves out."""
    watched, heir, overruled = _Watched(kin), None, 0
    ahead: dict[int, PassedOver] = {}
    for person in islice(walk(watched), MAX_LOOKED_AT):
        if person.id in heirs:
            heir = person.id
        elif person.id != former and person.id not in ahead:
            ahead[person.id] = PassedOver(person.id, reason(person))
            overruled += ahead[person.id].reason in OVERRULED
        if heir or overruled == MAX_OVERRULED:
            break
    for each in _left_out_by_law(watched, law, heir, {former, *heirs, *ahead}):
        no_line = not kin.person(each.character).alive and not kin.children(each.character)
        ahead.setdefault(each.character, PassedOver(each.character, "dead") if no_line else each)
    return list(ahead.values())


def abridged(passed_over: list[PassedOver]) -> tuple[tuple[PassedOver, ...], int]:
    """Shortens a list of those passed over, dropping the dead first. Returns those kept, and how many were dropped."""
    kept = set(sorted(passed_over, key=lambda each: each.reason == "dead")[:MAX_KEPT])
    return tuple(each for each in passed_over if each in kept), len(passed_over) - len(kept)
