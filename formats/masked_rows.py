"""An export has the mask in place of hidden words. When it comes back, the mask must not become a new name."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from domain.core.fields import Form
from domain.core.records import RECORDS
from domain.core.state import State
from domain.dynasty.newcomers import Newcomer, known_refs
from domain.dynasty.people import Character
from domain.dynasty.roster import LINKS
from domain.moderation.hiding import MASK, Hiding
from domain.world_import.sheets import SHEETS
from formats.columns import naming
from formats.drafts import Draft
from formats.reports import ImportReport, Place
from formats.spreadsheets.tables import Row
from projections.reading.masking import Mask, mask_of

UNMATCHED = (
    f"This row has {MASK} in place of words that a moderator hid, and it cannot be matched with exactly one person or "
    "thing in the campaign. Type the real words in its place, or remove the row."
)
_PERSON_FIELDS = ("ref", *LINKS, "spouses", "divorced")


def mask_in(state: State) -> Mask:
    return mask_of(tuple(hiding.text for hiding in state[Hiding]))


def masked_forms(mask: Mask, texts: Iterable[str]) -> dict[str, str]:
    """Each text by its masked form, unless another text has the same one."""
    found = defaultdict[str, set[str]](set)
    for text in texts if mask else ():
        if MASK in (masked := mask.text(text)):
            found[masked].add(text)
    return {masked: originals.pop() for masked, originals in found.items() if len(originals) == 1}


class MaskedRows:
    """Puts the campaign's own ids and names back into a draft, wherever the masked form can mean only one."""

    def __init__(self, state: State, draft: Draft) -> None:
        self._mask = mask_in(state)
        # The rows that still hold the mask, apart from people who are here, since an import leaves those alone.
        self._unmatched: dict[int, Row] = {}
        places = [(part, n) for part, entries in draft.entries.items() for n, e in enumerate(entries) if _is_masked(e)]
        if not places:
            return
        self._known = known_refs(state)
        self._refs = masked_forms(self._mask, self._known)
        kinds = (kind for kind in RECORDS.values() if not (kind.SECRET or kind is Character))
        self._names = masked_forms(self._mask, (record.title for kind in kinds for record in state[kind]))
        for part, index in places:
            entry = draft.entries[part][index] = self._restored(part, draft.entries[part][index])
            if _is_masked(entry) and not (isinstance(entry, Newcomer) and entry.ref in self._known):
                row = draft.rows[part][index]
                self._unmatched[id(row)] = row

    def __contains__(self, row: Row) -> bool:
        return id(row) in self._unmatched

    def note(self, report: ImportReport) -> None:
        for place in dict.fromkeys(row.at() for row in self._unmatched.values()) or [Place()]:
            report.note(place, UNMATCHED)

    def _restored(self, part: str, entry: Form) -> Form:
        def restored(value: Any, originals: dict[str, str]) -> Any:
            if isinstance(value, list):
                return [restored(each, originals) for each in value]
            return originals.get(value, value) if isinstance(value, str) else value

        if isinstance(entry, Newcomer):
            known = self._known.get(self._refs.get(entry.ref, entry.ref))
            sources = dict.fromkeys(_PERSON_FIELDS, self._refs) | {"dynasty": self._names}
            sources["name"] = masked_forms(self._mask, [known.name] if known else [])
        elif part == "values":
            sources = {"field": self._names, "subject": self._refs if dict(entry)["on"] == "character" else self._names}
        else:
            people = naming(SHEETS[part], Character)
            sources = {field: self._refs if field in people else self._names for field, _ in entry}
        given = entry.model_fields_set & sources.keys()
        return entry.model_copy(update={field: restored(getattr(entry, field), sources[field]) for field in given})


def _is_masked(entry: Form) -> bool:
    return MASK in str(vars(entry))
