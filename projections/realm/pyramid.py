"""Grants, the tax that flows up them, and dues."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct, structs

from domain.core.fields import CharacterId, DynastyId, TerritoryId
from domain.core.state import ONLY
from domain.dynasty.people import Character, house, who
from domain.realm.dues import Due
from domain.realm.tax import Realm, takings
from domain.realm.territories import Grant, Territory
from projections.reading import names
from projections.reading.listings import Query
from projections.reading.reader import Reader


class GrantView(Grant, frozen=True):
    territory_name: str
    liege_name: str
    vassal_name: str


class TaxShare(Struct, frozen=True):
    territory: int
    territory_name: str
    lord: int
    lord_name: str
    received: int
    # The percentage of that which goes to this lord's liege, rounded down.
    share: int
    passed_up: int
    kept: int


class DueView(Due, frozen=True, kw_only=True):
    party_name: str


class PyramidQuery(Query):
    territory: TerritoryId | None = None
    character: CharacterId | None = None


def lord_names(reader: Reader, lords: Iterable[int | None]) -> dict[int, str]:
    """The names of lords. A dead lord still has land only while their seat is vacant, and is shown as an estate."""
    people = reader.many(Character, lords)
    return {id: lord.name if lord.alive else f"The estate of {lord.name}" for id, lord in people.items()}


def grants_by_territory(reader: Reader) -> defaultdict[int, list[Grant]]:
    chains: defaultdict[int, list[Grant]] = defaultdict(list)
    for grant in reader.all(Grant):
        chains[grant.territory].append(grant)
    return chains


def grants(reader: Reader, query: PyramidQuery) -> list[GrantView]:
    """Who holds each territory of whom, and on what terms, from its overlord down."""
    made = reader.owned(Grant, query.territory) if query.territory else reader.all(Grant)
    made.sort(key=lambda grant: grant.territory)
    found = query.slice(grant for grant in made if query.character in (None, grant.liege, grant.vassal))
    lands = reader.many(Territory, (grant.territory for grant in found))
    lords = lord_names(reader, (id for grant in found for id in (grant.liege, grant.vassal)))
    return [
        GrantView(
            **structs.asdict(g),
            territory_name=lands[g.territory].name,
            liege_name=lords[g.liege],
            vassal_name=lords[g.vassal],
        )
        for g in found
    ]


def tax(reader: Reader, query: PyramidQuery) -> list[TaxShare]:
    """Where a year's tax goes under the present grants, from its collector up to the overlord.

    It is empty until a state is declared, because no tax is collected before then.
    """
    lands = [reader.one(Territory, query.territory)] if query.territory else reader.all(Territory)
    if not reader.get(Realm, ONLY):
        return []
    chains = grants_by_territory(reader)
    flow = ((land, taking) for land in lands for taking in takings(land, chains[land.id]))
    found = query.slice((land, taking) for land, taking in flow if query.character in (None, taking.lord))
    lords = lord_names(reader, (taking.lord for _, taking in found))
    return [
        TaxShare(land.id, land.name, t.lord, lords[t.lord], t.received, t.share, t.passed_up, t.kept)
        for land, t in found
    ]


class DueQuery(Query):
    character: CharacterId | None = None
    dynasty: DynastyId | None = None


def dues(reader: Reader, query: DueQuery) -> list[DueView]:
    """Yearly charges and credits, and whatever is still owed."""
    wanted = [mention(id) for mention, id in ((who, query.character), (house, query.dynasty)) if id]
    found = query.slice(due for due in reader.all(Due) if not wanted or due.party in wanted)
    titles = names.titles(reader, (due.party for due in found), bare=True)
    return [DueView(**structs.asdict(due), party_name=titles[due.party]) for due in found]
