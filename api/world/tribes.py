"""A tribe's profile: reading it, the guided form, and its history."""

from typing import Any

from fastapi import Response

from api.problems import status_for
from api.web.forms import edited, input_from
from api.web.routes import page
from api.web.slots import LINKS, menu, panel
from api.web.visit import Visit
from domain.core.actions import ACTIONS
from domain.core.refusals import Refused
from domain.dynasty.people import Character, Dynasty
from domain.world.questionnaire import CHAPTERS, TOPICS
from domain.world.tribes import Tribe, TribeEdit
from projections import lookups
from projections.lists.houses import House

LINKS[Tribe.KIND] = "/tribes/{id}"
menu("more", 14, "Tribes", "/tribes")

EDITS_SHOWN = 30


def _may_edit(visit: Visit, tribe: Tribe) -> bool:
    """Whether to offer the form. The action decides."""
    reader, house = visit.reader, visit.reader.get(Dynasty, tribe.dynasty)
    leaders = reader.many(Character, (house.head, house.regent)).values() if house else ()
    authors = {house.player, *(leader.player for leader in leaders)} if house else {tribe.founder}
    return visit.may("describe_tribe") and (visit.viewer.moderates or visit.viewer.member in authors)


@page("/tribes")
def tribes(visit: Visit) -> Response:
    found, more = visit.paged("tribes")
    return visit.render("tribes.html", tribes=found, more=more, topics=len(TOPICS))


@page("/tribes/{id:number}")
def tribe(visit: Visit, id: int) -> Response:
    found = visit.reader.one(Tribe, id)
    return visit.render("tribe.html", tribe=found, chapters=CHAPTERS, may_edit=_may_edit(visit, found))


@page("/tribes/{id:number}/history")
def history(visit: Visit, id: int) -> Response:
    found, start = visit.reader.one(Tribe, id), (visit.page - 1) * EDITS_SHOWN
    edits = lookups.newest(visit.reader, TribeEdit, EDITS_SHOWN + 1, start, owner=id)
    more = len(edits) > EDITS_SHOWN
    return visit.render("tribe_history.html", tribe=found, edits=edits[:EDITS_SHOWN], more=more, topics=TOPICS)


def _questionnaire(visit: Visit, id: int | None, values: dict[str, Any], refusal: Refused | None = None) -> Response:
    action = "describe_tribe" if id else "found_tribe"
    problems = refusal.problems if refusal else ()
    fields = {field.name: field for top in visit.fields(action, values, problems) for field in top.flat()}
    for key, topic in TOPICS.items():
        fields[f"answers.{key}"].label, fields[f"answers.{key}"].required = topic.heading, key == "bow"
    chapters = {title: [fields[f"answers.{topic.key}"] for topic in topics] for title, topics in CHAPTERS.items()}
    status = status_for(refusal)
    shown = {name: field.value for name, field in fields.items() if not field.parts} if id else {}
    return visit.render("tribe_form.html", status, fields=fields, chapters=chapters, shown=shown, refusal=refusal)


@page("/tribes/new", role="player")
def new_profile(visit: Visit) -> Response:
    return _questionnaire(visit, None, input_from(ACTIONS["found_tribe"], visit.query))


@page("/tribes/{id:number}/edit", role="player")
def edit_profile(visit: Visit, id: int) -> Response:
    old = visit.reader.as_of(None).one(Tribe, id)
    return _questionnaire(visit, id, {name: getattr(old, name) for name in ("name", "dynasty", "region", "answers")})


@page("/tribes/new", "POST", role="player")
@page("/tribes/{id:number}/edit", "POST", role="player")
def save_profile(visit: Visit, id: int | None = None) -> Response:
    """An emptied box erases its answer, where other forms would leave it as it was."""
    changed = edited(visit.form)
    input = input_from(ACTIONS["found_tribe"], changed)
    input["answers"] = {key: "" for key in TOPICS if f"answers.{key}" in changed} | input.get("answers", {})
    edits = {"tribe": id, "clear": [name for name in ("dynasty", "region") if name in changed and name not in input]}
    try:
        outcome = visit.submit("describe_tribe", input | edits) if id else visit.submit("found_tribe", input)
    except Refused as refusal:
        if refusal.code == "no_change":
            return visit.redirect(f"/tribes/{id}")
        return _questionnaire(visit, id, input_from(ACTIONS["found_tribe"], visit.form), refusal)
    return visit.redirect(f"/tribes/{id or outcome.created[Tribe.KIND][0]}", done=outcome.action)


@panel("dynasty", 310, "panels/tribes.html")
def tribes_of(visit: Visit, house: House) -> list[Tribe] | None:
    return visit.reader.owned(Tribe, house.id) or None
