"""A year's news in the order of its report."""

from domain.core.fields import MAX_ID
from projections.reading.digest import NewsItem, digest_of
from projections.reading.listings import Query
from projections.reading.reader import Reader


def news(reader: Reader, query: Query) -> list[NewsItem]:
    """A year's news: the headlines, and then the rest by house. By default, this year's."""
    return query.slice(digest_of(reader, reader.year).cut_to(MAX_ID))
