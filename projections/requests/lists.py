"""The private requests that a reader may see, and those that have been made public."""

from typing import Literal

from msgspec import Struct

from domain.requests.records import Exchange, PrivateRequest, PublicRequest, Reply, Side
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader

Status = Literal["waiting", "answered", "withdrawn", "public"]


class RequestView(Struct, frozen=True):
    id: int
    player: int
    player_name: str
    year: int
    text: str
    # The text of the latest answer.
    answer: str | None
    answers: tuple[Reply, ...]
    status: Status
    # The sides that want it made public.
    willing: tuple[Side, ...]
    # The reader is a moderator who may rule on it.
    may_answer: bool


class RequestQuery(Query):
    id: Id | None = None
    status: Status | None = None


def _status(request: PrivateRequest) -> Status:
    return "withdrawn" if request.withdrawn else "waiting" if request.waiting else "answered"


def _view(reader: Reader, id: int, said: Exchange, private: PrivateRequest | None = None) -> RequestView:
    answer = said.replies[-1].text if said.replies else None
    words = (id, said.player, reader.members.get(said.player, ""), said.year, said.text, answer, said.replies)
    if private is None:
        return RequestView(*words, "public", (), False)
    return RequestView(*words, _status(private), private.willing, private.audience.judged_by(reader.viewer))


def still_private(reader: Reader) -> list[PrivateRequest]:
    public = {each.id for each in reader.all(PublicRequest)}
    return [each for each in reader.all(PrivateRequest) if each.id not in public]


def requests(reader: Reader, query: RequestQuery) -> list[RequestView]:
    """The private requests that you may read, and those that have been made public. The latest comes first."""
    views = [_view(reader, each.id, each.exchange, each) for each in still_private(reader)]
    views += [_view(reader, each.id, each.exchange) for each in reader.all(PublicRequest)]
    wanted = (each for each in views if query.id in (None, each.id) and query.status in (None, each.status))
    return query.slice(sorted(wanted, key=lambda each: -each.id))
