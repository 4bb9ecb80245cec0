"""Everything that a campaign has ever had, read from its log, for comparing with the rows of a file."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from domain.core.orders import ActionTaken
from domain.core.records import Record
from domain.core.rewinding import Rewound
from domain.core.undoing import Undone
from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.values import FieldValue, SecretValue
from domain.dynasty.marriage import Marriage
from domain.dynasty.newcomers import ref_of
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import ImportRoster
from domain.geography.routes import Route
from domain.intrigue.captivity import Captive
from domain.intrigue.items import Item
from domain.realm.territories import Grant, Territory
from domain.ties.betrothals import Betrothal
from domain.ties.wards import Wardship
from domain.titles.fealty import Fealty
from domain.titles.titles import Title
from domain.war.armies import Army
from domain.war.sieges import Siege
from domain.war.wars import War
from domain.world_import.whole import ImportPosition
from ledger.head import Head, Step, in_steps
from ledger.lines import read_entry
from ledger.store import Store

# The part of a position that a thing belongs to, and what tells it from the others there.
Key = tuple[Any, ...]
# The kind of a record or the subject of a field, and a name in lower case.
Naming = tuple[str, str]

KEYS: dict[type[Record], Callable[[Any], Iterable[Key]]] = {
    Marriage: lambda marriage: [("marriages", frozenset(marriage.partners))],
    Grant: lambda grant: [("grants", grant.territory, grant.vassal)],
    Fealty: lambda oath: [("fealty", oath.id, oath.title_id, oath.liege)],
    Item: lambda item: [("items", item.name)],
    Captive: lambda held: [("captives", held.id, held.captor)],
    Betrothal: lambda tie: [("betrothals", frozenset(tie.couple))] if tie.status == "promised" else [],
    Wardship: lambda tie: [("wards", tie.ward, tie.guardian)] if tie.status == "kept" else [],
    Route: lambda route: [("routes", frozenset(route.ends))],
    War: lambda war: [("wars", war.name.casefold(), *foes) for foes in product(*war.sides) if war.raging],
    Army: lambda army: [("armies", army.name.casefold(), army.lord)],
    Siege: lambda siege: [("sieges", siege.id, siege.besieger)],
    FieldValue: lambda value: [("values", value.field, value.subject)],
    SecretValue: lambda value: [("values", value.field, value.subject)],
}
NAMED = (Character, Dynasty, Territory, Title, OwnField)


def keys_of(record: Record | None) -> Iterable[Key]:
    return KEYS[type(record)](record) if record and type(record) in KEYS else ()


def field_kind(on: str) -> str:
    return f"field of {on}"


def names_of(record: Record | None) -> list[Naming]:
    match record:
        case Character():
            return [(record.KIND, ref_of(record))]
        case Title():
            return [(record.KIND, form.casefold()) for form in reversed(record.forms)]
        case OwnField():
            return [(field_kind(record.on), record.name.casefold())]
        case Dynasty() | Territory():
            return [(record.KIND, record.name.casefold())]
    return []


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
