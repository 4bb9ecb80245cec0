"""The kinds of record that are listed just as they are."""

from domain.core.records import RECORDS, Record
from projections.reading.listings import LISTINGS, Listing, RecordQuery
from projections.reading.reader import Reader


def _list_records(name: str, kind: type[Record]) -> None:
    def answer(reader: Reader, query: RecordQuery) -> list[Record]:
        return query.found(reader, kind)

    LISTINGS.add(name, Listing(name, f"The campaign's {name.replace('_', ' ')}.", RecordQuery, kind, answer))


for _kind in RECORDS.values():
    if _kind.LIST:
        _list_records(_kind.LIST, _kind)
