"""A tribe's profile: reading it, the guided form, and its history."""

from typing import Any

from fastapi import Response

from api.problems import status_for
from api.web.forms import edited, input_from
from api.web.page_context import PageContext
from api.web.routes import page
from api.web.slots import LINKS, menu, panel
from domain.core.actions import ACTIONS
from domain.core.refusals import Refused
from domain.dynasty.people import Character, Dynasty
from domain.world.questionnaire import CHAPTERS, TOPICS
from domain.world.tribes import Tribe, TribeEdit
from projections.dynasty.houses import House
from projections.reading import lookups

LINKS[Tribe.KIND] = "/tribes/{id}"
menu("more", 14, "Tribes", "/tribes")

EDITS_SHOWN = 30


def _may_edit(context: PageContext, tribe: Tribe) -> bool:
    """Whether to offer the form. The action decides."""
    reader, house = context.reader, context.reader.get(Dynasty, tribe.dynasty)
    leaders = reader.many(Character, (house.head, house.regent)).values() if house else ()
    authors = {house.player, *(leader.player for leader in leaders)} if house else {tribe.founder}
    return context.may("describe_tribe") and (context.viewer.moderates or context.viewer.member in authors)


@page("/tribes")
def tribes(context: PageContext) -> Response:
    found, more = context.paged("tribes")
    return context.render("world/tribes.html", tribes=found, more=more, topics=len(TOPICS))


@page("/tribes/{id:number}")
def tribe(context: PageContext, id: int) -> Response:
    found = context.reader.one(Tribe, id)
    return context.render("world/tribe.html", tribe=found, chapters=CHAPTERS, may_edit=_may_edit(context, found))


@page("/tribes/{id:number}/history")
def history(context: PageContext, id: int) -> Response:
    found, start = context.reader.one(Tribe, id), (context.page - 1) * EDITS_SHOWN
    edits = lookups.newest(context.reader, TribeEdit, EDITS_SHOWN + 1, start, owner=id)
    more = len(edits) > EDITS_SHOWN
    return context.render("world/tribe_history.html", tribe=found, edits=edits[:EDITS_SHOWN], more=more, topics=TOPICS)


def _questionnaire(
    context: PageContext, id: int | None, values: dict[str, Any], refusal: Refused | None = None
) -> Response:
    action = "describe_tribe" if id else "found_tribe"
    problems = refusal.problems if refusal else ()
    fields = {field.name: field for top in context.fields(action, values, problems) for field in top.flat()}
    for key, topic in TOPICS.items():
        fields[f"answers.{key}"].label, fields[f"answers.{key}"].required = topic.heading, key == "bow"
    chapters = {title: [fields[f"answers.{topic.key}"] for topic in topics] for title, topics in CHAPTERS.items()}
    status = status_for(refusal)
    shown = {name: field.value for name, field in fields.items() if not field.parts} if id else {}
    return context.render(
        "world/tribe_form.html", status, fields=fields, chapters=chapters, shown=shown, refusal=refusal
    )


@page("/tribes/new", role="player")
def new_profile(context: PageContext) -> Response:
    return _questionnaire(context, None, input_from(ACTIONS["found_tribe"], context.query))


@page("/tribes/{id:number}/edit", role="player")
def edit_profile(context: PageContext, id: int) -> Response:
    old = context.reader.as_of(None).one(Tribe, id)
    return _questionnaire(context, id, {name: getattr(old, name) for name in ("name", "dynasty", "region", "answers")})


@page("/tribes/new", "POST", role="player")
@page("/tribes/{id:number}/edit", "POST", role="player")
def save_profile(context: PageContext, id: int | None = None) -> Response:
    """An emptied box erases its answer, where other forms would leave it as it was."""
    changed = edited(context.form)
    input = input_from(ACTIONS["found_tribe"], changed)
    input["answers"] = {key: "" for key in TOPICS if f"answers.{key}" in changed} | input.get("answers", {})
    edits = {"tribe": id, "clear": [name for name in ("dynasty", "region") if name in changed and name not in input]}
    try:
        outcome = context.submit("describe_tribe", input | edits) if id else context.submit("found_tribe", input)
    except Refused as refusal:
        if refusal.code == "no_change":
            return context.redirect(f"/tribes/{id}")
        return _questionnaire(context, id, input_from(ACTIONS["found_tribe"], context.form), refusal)
    return context.redirect(f"/tribes/{id or outcome.created[Tribe.KIND][0]}", done=outcome.action)


@panel("dynasty", 310, "world/tribes_panel.html")
def tribes_of(context: PageContext, house: House) -> list[Tribe] | None:
    return context.reader.owned(Tribe, house.id) or None
