"""Requests that wait for an answer, and wishes to make one public."""

from collections.abc import Iterator
from textwrap import shorten

from domain.core.facts import Mention
from domain.requests.records import PrivateRequest
from projections.reading.chronicle import Line
from projections.reading.notice import Answer, Notice, grave, see, take
from projections.reading.reader import Reader
from projections.requests.lists import still_private

EXCERPT = 300


def _notice(request: PrivateRequest, key: str, text: str, *answers: Answer, to: tuple[int, ...] = ()) -> Notice:
    """The key holds the number of answers, so that no old button makes public an answer that its user has not read."""
    read, about = see("Read it", f"/requests/{request.id}"), Mention(PrivateRequest.KIND, request.id)
    key = f"request {request.id} {key} {len(request.exchange.replies)}"
    return Notice(text, (*answers, read), to, about, key, secret=True)


def _keep_private(request: PrivateRequest) -> Answer:
    return take("Keep it private", "ask_to_publish", request=request.id, public=False)


def requests_to_answer(reader: Reader) -> Iterator[Notice]:
    for request in still_private(reader):
        if not request.audience.judged_by(reader.viewer):
            continue
        player = reader.members.get(request.owner)
        if request.waiting:
            text = f"{player} asks in private (request {request.id}): “{shorten(request.exchange.text, EXCERPT)}”"
            yield _notice(request, "waits", text, take("Answer", "answer_request", request=request.id))
        if "player" in request.willing:
            verb = "agrees" if "moderators" in request.willing else "asks"
            text = f"{player} {verb} to make request {request.id} public."
            publish = take("Make it public", "unseal_request", request=request.id)
            yield _notice(request, "may be public", text, publish, _keep_private(request))


def wishes_to_publish(reader: Reader) -> Iterator[Notice]:
    for request in still_private(reader):
        if request.willing == ("moderators",):
            text = f"The moderators ask whether request {request.id} and its answers may be made public."
            agree = grave(take("Agree", "ask_to_publish", request=request.id))
            yield _notice(request, "asked", text, agree, _keep_private(request), to=(request.owner,))


def read_the_answer(reader: Reader, line: Line) -> Iterator[Answer]:
    yield see("Your requests", "/requests")
