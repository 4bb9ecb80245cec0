"""Territories, treasuries and their statements."""

from itertools import accumulate
from typing import Any

from msgspec import Struct, structs
from sqlalchemy import ColumnElement, func, tuple_

from domain.core.fields import CharacterId, DynastyId
from domain.dynasty.people import Character, Dynasty
from domain.realm.territories import Grant, Territory
from domain.realm.treasury import UNCLAIMED, Treasury
from projections import tables
from projections.reading.calendar import dating
from projections.reading.listings import Id, Query
from projections.reading.reader import Condition, Reader
from projections.realm.pyramid import lord_names

UNCLAIMED_NAME = "Unclaimed estates"
records, people, paid = tables.records.c, tables.characters.c, tables.payments.c


class Holding(Territory, frozen=True, kw_only=True):
    holder_name: str | None
    dynasty: int | None
    dynasty_name: str | None
    # Whom its holder holds it of, and who stands at the top of its grants.
    liege: int | None
    liege_name: str | None
    overlord: int | None
    overlord_name: str | None


class Purse(Struct, frozen=True):
    # Its holder's id, or 0 for what nobody inherited.
    id: int
    name: str
    dynasty: int | None
    dynasty_name: str | None
    balance: int


class StatementLine(Struct, frozen=True):
    year: int
    action: int
    type: str
    holder: int
    holder_name: str
    other: int | None
    other_name: str | None
    reason: str
    amount: int
    balance: int
    # Null in a game without months.
    month: str | None


class HolderQuery(Query):
    character: CharacterId | None = None
    dynasty: DynastyId | None = None

    def held(self, reader: Reader, holder: ColumnElement[int]) -> list[Condition]:
        wanted = [holder == self.character] if self.character else []
        if self.dynasty:
            members = reader.select(tables.characters, people.id).where(people.dynasty == self.dynasty)
            wanted.append(holder.in_(members))
        return wanted


class TerritoryQuery(HolderQuery):
    id: Id | None = None


def _holders(reader: Reader, ids: list[int | None]) -> dict[int | None, tuple[str, int | None, str | None]]:
    holders = reader.many(Character, ids)
    houses = {id: house.name for id, house in reader.many(Dynasty, (h.dynasty for h in holders.values())).items()}
    named = ((id, (holder.name, holder.dynasty, houses.get(holder.dynasty or 0))) for id, holder in holders.items())
    return dict([(UNCLAIMED, (UNCLAIMED_NAME, None, None)), *named])


def territories(reader: Reader, query: TerritoryQuery) -> list[Holding]:
    """Everything that can be held and taxed."""
    if query.character and not query.dynasty:  # each character's page asks this, so it comes from memory
        lands = query.slice(land for land in reader.owned(Territory, query.character) if query.id in (None, land.id))
    else:
        wanted = query.held(reader, records.owner) + ([records.id == query.id] if query.id is not None else [])
        lands = reader.records(Territory, query.page(reader.select_kind(Territory).where(*wanted).order_by(records.id)))
    holders = _holders(reader, [land.possessor for land in lands])
    grants = reader.owned(Grant, *(land.id for land in lands))
    lieges, overlords = ({grant.territory: grant.liege for grant in order} for order in (grants, grants[::-1]))
    names = lord_names(reader, [*(grant.liege for grant in grants), *(land.possessor for land in lands)])

    def holding(land: Territory) -> Holding:
        _, house, house_name = holders.get(land.possessor, (None, None, None))
        lords = {"liege": lieges.get(land.id), "overlord": overlords.get(land.id, land.possessor)}
        named = {f"{place}_name": names.get(id or 0) for place, id in {**lords, "holder": land.possessor}.items()}
        fields: dict[str, Any] = structs.asdict(land) | lords | named
        return Holding(**fields, dynasty=house, dynasty_name=house_name)

    return list(map(holding, lands))


def treasuries(reader: Reader, query: HolderQuery) -> list[Purse]:
    """Every purse that has held money. A house's treasury is the sum of its members' purses."""
    wanted = reader.select_kind(Treasury).where(*query.held(reader, records.id)).order_by(records.id)
    purses = reader.records(Treasury, query.page(wanted))
    holders = _holders(reader, [purse.id for purse in purses])
    return [Purse(purse.id, *holders[purse.id], purse.balance) for purse in purses]


def statement(reader: Reader, query: HolderQuery) -> list[StatementLine]:
    """Every payment in or out of a purse, or of a house's purses, newest first, with the balance after it."""
    wanted = (
        *query.held(reader, paid.holder),
        paid.year <= reader.year,
        paid.struck.is_(None),
        reader.still_stands(func.coalesce(paid.origin, paid.action)),
    )
    newest_first = reader.select(tables.payments).where(*wanted).order_by(paid.place.desc(), paid.amount.desc())
    if not (rows := reader.rows(query.page(newest_first))):
        return []
    so_far = tuple_(paid.place, paid.amount) <= (rows[0].place, rows[0].amount)
    latest = int(reader.rows(reader.select(tables.payments, func.sum(paid.amount)).where(*wanted, so_far))[0][0])
    balances = accumulate((-row.amount for row in rows), initial=latest)
    names = {id: held[0] for id, held in _holders(reader, [id for r in rows for id in (r.holder, r.other)]).items()}
    month_of = dating(reader, {row.year for row in rows})
    return [
        StatementLine(
            *(r.year, r.origin or r.action, r.type, r.holder, names.get(r.holder, ""), r.other, names.get(r.other)),
            *(r.reason, r.amount, balance, month_of(r.year, r.origin or r.action, r.place)),
        )
        for r, balance in zip(rows, balances, strict=False)
    ]
