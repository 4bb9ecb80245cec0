"""How two characters are related: its own page, and a line on others."""

from functools import partial
from typing import Any

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.editing import record_in
from domain.core.fields import CharacterId, Form
from domain.dynasty.marriage import AcceptMarriage, ProposeMarriage
from domain.dynasty.people import Character
from projections.dynasty.people import Person
from projections.kinship.diagram import diagram_of
from projections.kinship.relationships import NAMED_AT_ONCE, in_a_sentence, in_brief, relationships
from projections.reading import names

router = PageRouter()


class _Pair(Form):
    character: CharacterId | None = None
    other: CharacterId | None = None


def _own_main(context: PageContext) -> Character | None:
    """In the past, it is today's main character, if they had been born."""
    today = context.reader.as_of(None).having(Character, "player", [context.viewer.member]) if context.is_member else []
    mains = (person for person in today if person.alive and person.role == "main")
    return next(filter(None, (context.reader.get(Character, person.id) for person in mains)), None)


@router.page("/relationship")
def relationship(context: PageContext) -> Response:
    reader, typed = context.reader, {side: context.query.get(side) for side in ("character", "other")}
    asked = _Pair.parse(typed, partial(names.lookup, reader))
    one = reader.one(Character, asked.character) if asked.character else _own_main(context)
    other = reader.one(Character, asked.other) if asked.other else None
    found = relationships(reader, one.id, other.id) if one and other else []
    named = (id for each in found for part in each.parts for id in (*part.rise, *part.ancestors, *part.fall))
    return context.render(
        "kinship/relationship.html",
        one=one,
        other=other,
        answer=one and other and in_a_sentence(reader, one.id, other.id, found),
        brief=found and in_brief(found),
        found=[(each, diagram_of(each.parts)) for each in found],
        people=reader.many(Character, named),
    )


def to_the_viewer(context: PageContext, person: Person) -> dict[str, Any]:
    main = _own_main(context)
    if main is None or main.id == person.id:
        return {"person": person, "main": None}
    found = relationships(context.reader, main.id, person.id, NAMED_AT_ONCE)
    return {"person": person, "main": main, "brief": found and in_brief(found), "secret": any(f.secret for f in found)}


def of_a_match(context: PageContext, form: tuple[str, dict[str, Any]]) -> dict[str, Any] | None:
    action, input = form
    if action not in (ProposeMarriage.NAME, AcceptMarriage.NAME):
        return None
    pair = [record_in(context.reader, Character, input.get(side)) for side in ("to", "suitor")]
    if not (pair[0] and pair[1]) or pair[0].id == pair[1].id:
        return None
    one, other = pair[0].id, pair[1].id
    found = relationships(context.reader, one, other, NAMED_AT_ONCE)
    return {"one": one, "other": other, "found": found, "answer": in_a_sentence(context.reader, one, other, found)}
