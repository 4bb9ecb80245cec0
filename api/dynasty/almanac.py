"""Everyone, in a table that sorts and filters."""

from functools import partial

from fastapi import Response

from api.web.routes import page
from api.web.slots import ALMANAC, menu
from api.web.visit import Visit
from domain.core.fields import MAX_ID
from projections import names
from projections.lists.people import CharacterQuery, characters, count_characters

menu("main", 20, "Almanac", "/almanac")

ROWS = 50
FILTERS = ("name", "dynasty", "player", "alive", "sex", "role", "sort", "descending")


@page("/almanac")
def almanac(visit: Visit) -> Response:
    reader, typed = visit.reader, {name: visit.query[name] for name in FILTERS if name in visit.query}
    columns = [column for subject in ALMANAC for column in subject(visit)]
    extra = [
        c.matching(text) for c in columns if c.matching and (text := visit.query.get(c.key, "")).isprintable() and text
    ]
    place = {"limit": ROWS, "offset": min((visit.page - 1) * ROWS, MAX_ID)}
    query = CharacterQuery.parse({"sort": "name"} | typed | place, partial(names.lookup, reader))
    people, total = characters(reader, query, *extra), count_characters(reader, query, *extra)
    cells = {column.key: column.cells(people) for column in columns}
    more = query.offset + ROWS < total
    return visit.render("almanac.html", people=people, total=total, columns=columns, cells=cells, more=more)
