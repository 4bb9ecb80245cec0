"""Purses, and statements that explain every unit in them."""

from functools import partial

from fastapi import Response

from api.web.routes import page
from api.web.slots import menu
from api.web.visit import Visit
from domain.core.fields import MAX_ID
from domain.dynasty.people import Character, Dynasty
from projections import names
from projections.lists.realm import HolderQuery

menu("more", 13, "Treasuries", "/treasuries")

ROWS = 50


@page("/treasuries")
def treasuries(visit: Visit) -> Response:
    purses = sorted((p for p in visit.listed("treasuries", limit=MAX_ID) if p.balance), key=lambda p: -p.balance)
    start = (visit.page - 1) * ROWS
    return visit.render(
        "treasuries.html",
        purses=purses[start : start + ROWS],
        more=len(purses) > start + ROWS,
        total=sum(purse.balance for purse in purses),
        dues=visit.listed("dues", limit=500),
    )


@page("/statement")
def statement(visit: Visit) -> Response:
    """Of one purse, of a house's purses, or of them all."""
    reader, typed = visit.reader, {name: visit.query.get(name) for name in ("character", "dynasty")}
    asked = HolderQuery.parse(typed, partial(names.lookup, reader))
    whose = {"character": asked.character, "dynasty": asked.dynasty}
    entries, more = visit.paged("statement", ROWS, **whose)
    return visit.render(
        "statement.html",
        person=reader.as_of(None).one(Character, asked.character) if asked.character else None,
        house=reader.as_of(None).one(Dynasty, asked.dynasty) if asked.dynasty else None,
        balance=sum(purse.balance for purse in visit.listed("treasuries", limit=MAX_ID, **whose)),
        dues=visit.listed("dues", **whose) if any(whose.values()) else [],
        entries=entries,
        more=more,
    )
