"""The step of a new moderator's checklist that brings in the land."""

from collections.abc import Iterator

from api.web.page_context import PageContext
from api.web.subjects import FirstStep
from domain.realm.territories import Territory


def land(context: PageContext) -> Iterator[FirstStep]:
    hint = "A territory pays tax to its holder. A workbook can bring in many at once."
    done = bool(context.reader.all(Territory))
    yield FirstStep("world", "Add the land", "/territories", hint, done=done, optional=True)
