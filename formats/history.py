"""Everything that a campaign has ever had, read from its log, for comparing with the rows of a file."""

from collections.abc import Iterable
from typing import Any

from domain.core.orders import ActionTaken
from domain.core.records import Record
from domain.core.rewinding import Rewound
from domain.core.sheets import Naming, folded
from domain.core.undoing import Undone
from domain.dynasty.newcomers import ref_of
from domain.dynasty.people import Character
from domain.dynasty.roster import ImportRoster
from domain.world_import.sheets import CARRIERS
from domain.world_import.whole import ImportPosition
from ledger.head import Head, Step, in_steps
from ledger.lines import read_entry
from ledger.store import Store

# The sheet that a thing belongs to, and what tells it from the others there.
Key = tuple[Any, ...]
# By kind of record, the sheets whose rows are skipped once they have ended in play.
ENDING = {kind: sheet for kind, sheet in CARRIERS.items() if sheet.ENDED}
# And those whose rows other rows may name.
NAMED = {sheet.CARRIES[0]: sheet for sheet in CARRIERS.values() if "name" in sheet.columns()}


def keys_of(record: Record | None) -> list[Key]:
    sheet = ENDING.get(type(record)) if record else None
    return [(sheet.SHEET, *folded(key)) for key in sheet.keys_of(record)] if sheet else []


def names_of(record: Record | None) -> list[Naming]:
    if isinstance(record, Character):
        return [(record.KIND, ref_of(record))]
    return NAMED[type(record)].names_of(record) if record and type(record) in NAMED else []


class History:
    """What an import brought and a ruling undid is left out, so that the same file can be imported again."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self.keys: set[Key] = set()
        self.named: dict[Naming, Record] = {}
        imported: set[tuple[str, int]] = set()
        for step in steps:
            facts = [entry.event.fact for entry in step.entries]
            order = facts[0].order if isinstance(facts[0], ActionTaken) else None
            is_import = order is not None and order.name in (ImportRoster.NAME, ImportPosition.NAME)
            is_undoing = any(isinstance(fact, Rewound | Undone) for fact in facts)
            for kind, id, before, after in step.changes:
                if after:
                    self.keys.update(keys_of(after))
                    self.named.update(dict.fromkeys(names_of(after), after))
                    imported.update([(kind, id)] if is_import and not before else [])
                elif is_undoing and (kind, id) in imported:
                    self.keys.difference_update(keys_of(before))
                    for name in names_of(before):
                        self.named.pop(name, None)


def history_of(store: Store, campaign: str) -> History:
    return History(map(Head().replay, in_steps(map(read_entry, store.lines(campaign, 0)))))
