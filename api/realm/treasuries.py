"""Purses, and statements that explain every unit in them."""

from collections.abc import Iterable
from functools import partial

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.fields import MAX_ID
from domain.dynasty.people import Character, Dynasty
from projections.dynasty.houses import House
from projections.reading import names
from projections.reading.namesakes import told_apart
from projections.realm.lists import HolderQuery

router = PageRouter()

ROWS = 50


def _called(context: PageContext, ids: Iterable[int | None]) -> dict[int, str]:
    return told_apart(context.reader, context.reader.many(Character, ids).values())


@router.page("/treasuries")
def treasuries(context: PageContext) -> Response:
    purses = sorted((p for p in context.listed("treasuries", limit=MAX_ID) if p.balance), key=lambda p: -p.balance)
    start = (context.page - 1) * ROWS
    return context.render(
        "realm/treasuries.html",
        purses=purses[start : start + ROWS],
        called=_called(context, (purse.id for purse in purses[start : start + ROWS])),
        more=len(purses) > start + ROWS,
        total=sum(purse.balance for purse in purses),
        dues=context.listed("dues", limit=500),
    )


@router.page("/statement")
def statement(context: PageContext) -> Response:
    """The statement of one purse, of a house's purses, or of all purses."""
    reader, typed = context.reader, {name: context.query.get(name) for name in ("character", "dynasty")}
    asked = HolderQuery.parse(typed, partial(names.lookup, reader))
    whose = {"character": asked.character, "dynasty": asked.dynasty}
    entries, more = context.paged("statement", ROWS, **whose)
    return context.render(
        "realm/statement.html",
        person=reader.as_of(None).one(Character, asked.character) if asked.character else None,
        house=reader.as_of(None).one(Dynasty, asked.dynasty) if asked.dynasty else None,
        balance=sum(purse.balance for purse in context.listed("treasuries", limit=MAX_ID, **whose)),
        dues=context.listed("dues", **whose) if any(whose.values()) else [],
        entries=entries,
        called=_called(context, (id for entry in entries for id in (entry.holder, entry.other))),
        more=more,
    )


def wealth_of_house(context: PageContext, house: House) -> dict[str, object]:
    lands = context.listed("territories", dynasty=house.id)
    return {"house": house, "lands": lands}
