"""A tribe's profile: reading it, the guided form, and its history."""

from typing import Any

from fastapi import Response

from api.problems import status_for
from api.web.form_defaults import with_ids
from api.web.form_edits import FormEdits, nested, shown_field
from api.web.forms import input_from
from api.web.page_context import PageContext
from api.web.questions import require_allowed_for
from api.web.routes import PageRouter
from domain.core.actions import ACTIONS
from domain.core.editing import values_of
from domain.core.refusals import Refused
from domain.dynasty.people import Character, Dynasty
from domain.world.questionnaire import CHAPTERS, TOPICS
from domain.world.tribes import DescribeTribe, Tribe, TribeEdit
from projections.dynasty.houses import House
from projections.reading import lookups

router = PageRouter()

EDITS_SHOWN = 30


def _may_edit(context: PageContext, tribe: Tribe) -> bool:
    """Whether to offer the form. The action decides."""
    reader, house = context.reader, context.reader.get(Dynasty, tribe.dynasty)
    leaders = reader.many(Character, (house.head, house.regent)).values() if house else ()
    authors = {house.player, *(leader.player for leader in leaders)} if house else {tribe.founder}
    return context.may("describe_tribe") and (context.viewer.moderates or context.viewer.member in authors)


@router.page("/tribes")
def tribes(context: PageContext) -> Response:
    found, more = context.paged("tribes")
    return context.render("world/tribes.html", tribes=found, more=more, topics=len(TOPICS))


@router.page("/tribes/{id:number}")
def tribe(context: PageContext, id: int) -> Response:
    found = context.reader.one(Tribe, id)
    return context.render("world/tribe.html", tribe=found, chapters=CHAPTERS, may_edit=_may_edit(context, found))


@router.page("/tribes/{id:number}/history")
def history(context: PageContext, id: int) -> Response:
    found, start = context.reader.one(Tribe, id), (context.page - 1) * EDITS_SHOWN
    edits = lookups.newest(context.reader, TribeEdit, EDITS_SHOWN + 1, start, owner=id)
    more = len(edits) > EDITS_SHOWN
    return context.render("world/tribe_history.html", tribe=found, edits=edits[:EDITS_SHOWN], more=more, topics=TOPICS)


def _profile(context: PageContext, id: int | None) -> dict[str, Any]:
    return values_of(context.reader.as_of(None).one(Tribe, id), "name", "dynasty", "region", "answers") if id else {}


def _questionnaire(
    context: PageContext, id: int | None, values: dict[str, Any], refusal: Refused | None = None
) -> Response:
    action = "describe_tribe" if id else "found_tribe"
    context.require_in_play(action)
    problems = refusal.problems if refusal else ()
    fields = {field.name: field for top in context.fields(action, values, problems) for field in top.flat()}
    for key, topic in TOPICS.items():
        fields[f"answers.{key}"].label, fields[f"answers.{key}"].required = topic.heading, key == "bow"
    chapters = {title: [fields[f"answers.{topic.key}"] for topic in topics] for title, topics in CHAPTERS.items()}
    status = status_for(refusal)
    shown = shown_field(DescribeTribe, _profile(context, id)) if id else None
    return context.render("world/tribe_form.html", status, fields=fields, chapters=chapters, shown=shown)


@router.page("/tribes/new", role="player")
def new_profile(context: PageContext) -> Response:
    return _questionnaire(context, None, input_from(ACTIONS["found_tribe"], context.query))


@router.page("/tribes/{id:number}/edit", role="player")
def edit_profile(context: PageContext, id: int) -> Response:
    require_allowed_for(context, "describe_tribe", {"tribe": id})
    return _questionnaire(context, id, _profile(context, id))


@router.page("/tribes/new", "POST", role="player")
@router.page("/tribes/{id:number}/edit", "POST", role="player")
def save_profile(context: PageContext, id: int | None = None) -> Response:
    """An emptied box erases its answer, where other forms would leave it as it was."""
    typed = input_from(DescribeTribe, context.form)
    meant = with_ids(context.reader, DescribeTribe, typed)
    edits = FormEdits(DescribeTribe, context.form, _profile(context, id), typed, meant)
    emptied = [path for path, value in edits.changed.items() if value is None]
    input: dict[str, Any] = {"answers": {}} | nested(
        edits.changed | {path: "" for path in emptied if path.startswith("answers.")}
    )
    cleared = {"tribe": id, "clear": [name for name in ("dynasty", "region") if name in emptied]}
    try:
        edits.require_fresh("The profile")
        outcome = (
            context.submit("describe_tribe", input | cleared, typed) if id else context.submit("found_tribe", input)
        )
    except Refused as refusal:
        if refusal.code == "no_change":
            return context.redirect(f"/tribes/{id}")
        return _questionnaire(context, id, context.bind(refusal).input(DescribeTribe), refusal)
    return context.redirect(f"/tribes/{id or outcome.created[Tribe.KIND][0]}", done=outcome.action)


def tribes_of(context: PageContext, house: House) -> list[Tribe] | None:
    return context.reader.owned(Tribe, house.id) or None
