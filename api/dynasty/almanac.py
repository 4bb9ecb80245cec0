"""Everyone, in a table that sorts and filters."""

from functools import partial

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.fields import MAX_ID
from projections.dynasty.people import CharacterQuery, characters, count_characters
from projections.reading import names

router = PageRouter()

ROWS = 50
FILTERS = ("name", "dynasty", "player", "alive", "sex", "role", "sort", "descending")


@router.page("/almanac")
def almanac(context: PageContext) -> Response:
    reader, typed = context.reader, {name: context.query[name] for name in FILTERS if name in context.query}
    columns = [column for subject in context.subjects for some in subject.almanac_columns for column in some(context)]
    extra = [
        c.matching(text)
        for c in columns
        if c.matching and (text := context.query.get(c.key, "")).isprintable() and text
    ]
    place = {"limit": ROWS, "offset": min((context.page - 1) * ROWS, MAX_ID)}
    query = CharacterQuery.parse({"sort": "name"} | typed | place, partial(names.lookup, reader))
    people, total = characters(reader, query, *extra), count_characters(reader, query, *extra)
    cells = {column.key: column.cells(people) for column in columns}
    more = query.offset + ROWS < total
    return context.render("dynasty/almanac.html", people=people, total=total, columns=columns, cells=cells, more=more)
