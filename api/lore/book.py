"""A house's history as a book, to read or to print."""

from fastapi import Response

from api.dynasty.dynasties import plates_of
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.dynasty.people import Dynasty
from projections.lore.book import book_of
from projections.lore.profiles import profile_of

router = PageRouter()


@router.page("/dynasties/{id:number}/book", work="brief")
def book(context: PageContext, id: int) -> Response:
    house = context.reader.one(Dynasty, id)
    profile = profile_of(context.reader, Dynasty.KIND, id)
    book, plates = book_of(context.reader, house), plates_of(context, house)
    return context.render("lore/book.html", house=house, profile=profile, book=book, plates=plates)
