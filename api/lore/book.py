"""A house's history as a book, to read or to print."""

from fastapi import Response

from api.web.routes import page
from api.web.visit import Visit
from domain.dynasty.people import Dynasty
from projections.book import book_of
from projections.profiles import profile_of


@page("/dynasties/{id:number}/book", work="brief")
def book(visit: Visit, id: int) -> Response:
    house = visit.reader.one(Dynasty, id)
    profile = profile_of(visit.reader, Dynasty.KIND, id)
    return visit.render("lore/book.html", house=house, profile=profile, book=book_of(visit.reader, house))
