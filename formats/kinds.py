"""Gathering the remarks that say the same of many rows, so that each trouble takes one line."""

import re
from collections import defaultdict

from msgspec import Struct

from formats.reports import Remark

# Up to this many of a kind are listed one by one.
FEW = 3
MAX_KINDS = 100
_QUOTED = re.compile(r"“[^”]*”|\([^)]*\)")
_PLAIN_WORD = re.compile(r"(?<!\S)[a-z]+\b")


class Kind(Struct, frozen=True):
    remarks: list[Remark]

    @property
    def examples(self) -> list[Remark]:
        return self.remarks[:FEW]

    def __str__(self) -> str:
        first, *others = self.examples
        if not others:
            return str(first)
        lines = " and ".join(f"{other.place.line:,}" for other in others)
        return f"{first} There are {len(self.remarks):,} like this. The next are on lines {lines}."


def _wording(message: str) -> frozenset[str]:
    """What is left without names, numbers and quotations."""
    return frozenset(_PLAIN_WORD.findall(_QUOTED.sub("", message)))


def by_kind(remarks: list[Remark]) -> list[Kind]:
    """Remarks are of a kind if they are on one column and share most of their words."""
    kinds: defaultdict[tuple[str, str], dict[frozenset[str], list[Remark]]] = defaultdict(dict)
    for remark in remarks:
        known, words = kinds[remark.place.sheet, remark.place.column], _wording(remark.message)
        if words not in known:
            alike = (other for other in known if 3 * len(words & other) >= 2 * len(words | other))
            words = next(alike, words if len(known) < MAX_KINDS else frozenset())
        known.setdefault(words, []).append(remark)
    groups = [group for known in kinds.values() for group in known.values()]
    listed = [part for group in groups for part in ([group] if len(group) > FEW else ([one] for one in group))]
    return [Kind(group) for group in sorted(listed, key=lambda group: group[0])]
