"""The reference of lists."""

from collections.abc import Iterator

from msgspec import structs

from api.help.references.schemas import Shapes
from api.help.references.writing import Reference, code, heading, page, series, text
from api.routes.lists import MAX_PAGE
from api.routing import CAMPAIGN
from projections.reading.listings import Listing, Query, all_listings

INTRODUCTION = f"""# Lists

A list is a part of a campaign that you can read as data, such as its characters or its rolls. It shows you only what
you are allowed to see.

- **On the command line**, use `regnal list CAMPAIGN LIST`. Add `--where FIELD=VALUE` for each filter, and `--json` to
  get every field.
- **From a program**, use the list's route, with the filters in the query string. There, `…` stands for `{CAMPAIGN}`.
  One reply holds at most {MAX_PAGE:,} items, and gives the address of the next ones in `next`.

Every list takes these filters:"""


def _listing(listing: Listing) -> Iterator[str]:
    shapes = Shapes(listing.query.model_json_schema())
    yield heading(2, code(listing.name), listing.name)
    yield text(listing.summary)
    yield f"Each item has {series((code(field.encode_name) for field in structs.fields(listing.item)), 'and')}."
    if filters := list(shapes.fields(shapes.whole, without=Query.model_fields)):
        yield "It also takes these filters:"
        yield "\n".join(filters)
    yield f"Command: {code(f'regnal list CAMPAIGN {listing.name}')}\\\nRoute: {code(f'GET …/{listing.name}')}"


def _blocks() -> Iterator[str]:
    common = Shapes(Query.model_json_schema())
    yield INTRODUCTION
    yield "\n".join(common.fields(common.whole))
    yield from (block for listing in all_listings().values() for block in _listing(listing))


REFERENCE = Reference("lists", lambda: page(_blocks()))
