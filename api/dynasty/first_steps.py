"""The step of a new moderator's checklist that brings in the people."""

from collections.abc import Iterator

from api.web.page_context import PageContext
from api.web.subjects import FirstStep


def people(context: PageContext) -> Iterator[FirstStep]:
    made_up = (context.reader.rules.words.reword("make up houses"), "/do/generate_houses")
    yield FirstStep(
        "world",
        "Import a roster",
        "/import",
        "A roster is a spreadsheet of your characters. You see what it would add before anything changes.",
        done=bool(context.listed("characters", limit=1)),
        other_way=made_up if context.may("generate_houses") else None,
    )
