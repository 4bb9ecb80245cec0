"""The step of a new moderator's checklist that brings in the heroes."""

from collections.abc import Iterator

from api.web.page_context import PageContext
from api.web.subjects import FirstStep
from domain.violet_flower.fighters import Hero


def heroes(context: PageContext) -> Iterator[FirstStep]:
    hint = "Each player rolls a hero on the Expedition page. You can also do it for them."
    done = bool(context.reader.all(Hero))
    yield FirstStep("players", "Have the players make heroes", "/expedition", hint, done=done)
