"""A form for every action, and the record of one that was taken."""

from dataclasses import replace
from typing import Any

from fastapi import Response

from api.problems import status_for
from api.routing import Json
from api.web.form_defaults import input_to_save, with_ids
from api.web.forms import fingerprint, flattened, input_from, named_in
from api.web.page_context import PageContext
from api.web.questions import ask_first
from api.web.refusing import in_place
from api.web.routes import PageRouter
from application.form_inputs import Input, kinds_named_by
from application.obstacles import obstacles_to
from application.previews.actions import Preview, preview_action
from application.staleness import Stale
from domain.core.actions import ACTIONS, Action, action_named
from domain.core.fields import MAX_NAME, Form, Name
from domain.core.refusals import Missing, Refused
from projections.reading import names
from projections.reading.rolls import action_numbered

router = PageRouter()

# The name of the form on an action's own page.
OWN_FORM = "form"

NOTES = {
    "unchanged": "Nothing was changed: the form had the current values.",
    "repeated": "This same form had been sent before, so it was not done a second time.",
    "not_yours": "Only their own player or a moderator can write this story. Ask one of them to change it.",
    "no_turn": "No turn ran: this one had been played since you opened the page.",
}


def _offered(context: PageContext, name: str) -> type[Action]:
    action = action_named(name)
    action.authorise(context.viewer)
    context.require_in_play(name)
    if action.PERMISSION == "host" or not context.may(name):
        raise Missing("not_offered", "That action is not on offer here.")
    return action


def _way_back(context: PageContext, address: object) -> str:
    """Only to a page of this campaign."""
    inside = isinstance(address, str) and f"{address}/".replace("?", "/").startswith(f"{context.root}/")
    return str(address) if inside and str(address).isprintable() else ""


@router.page("/do/{name}", role="player")
def blank_form(context: PageContext, name: str) -> Response:
    action, back = _offered(context, name), _way_back(context, context.query.get("_back"))
    values = input_from(action, context.query)
    return context.render("do.html", action=action, values=values, back=back)


def _preview(context: PageContext, action: type[Action], input: dict[str, Any]) -> Preview | None:
    """None once the action can be taken. A confirmation holds only for the preview that it was given under."""
    if not (action.CONFIRMED or "_preview" in context.form):
        return None
    context.close()
    try:
        preview = preview_action(context.application, context.campaign, action.NAME, input, context.viewer)
    except Refused:
        if "_confirm" in context.form:  # sent twice, or else it is refused again
            return None
        raise
    return None if context.form.get("_confirm") == fingerprint([input, preview]) else preview


@router.page("/do/{name}", "POST", role="player")
def take_action(context: PageContext, name: str) -> Response:
    action, back = _offered(context, name), _way_back(context, context.form.get("_back"))
    typed = input_from(action, context.form)
    try:
        input = input_to_save(context.reader, action, context.form, typed)
        for divert in (divert for subject in context.subjects for divert in subject.diversions):
            if other := divert(context, name, input or typed):
                return context.after(context.submit(other.action, other.input), other.onward)
        if input is None:
            if earlier := context.sent_before(name, typed):
                return context.after(earlier, back)
            return context.back_to(
                back or context.url(f"/do/{name}", **flattened(named_in(action, typed))), note="unchanged"
            )
        if preview := _preview(context, action, input):
            context.bind(name=OWN_FORM)
            shown = {"preview": preview, "previewed": fingerprint([input, preview]), "input": input}
            return context.render("do.html", action=action, values=typed, back=back, **shown)
        if question := ask_first(context, name, input, back):
            return question
        # A confirmation was given on a preview of how things stand now.
        outcome = context.submit(name, input, typed, checked="_confirm" in context.form)
    except Refused as refusal:
        if not (earlier := context.sent_before(name, typed)):
            return _try_again(context, action, refusal, back)
        outcome = earlier
    return context.after(outcome, back or _next_step(context, name, outcome.created))


def _next_step(context: PageContext, name: str, created: dict[str, list[int]]) -> str:
    kinds = [subject.next_steps[name] for subject in context.subjects if name in subject.next_steps]
    return next((context.link(kind, id) or "" for kind in kinds for id in created.get(kind, ())), "")


def _try_again(context: PageContext, action: type[Action], refusal: Refused, back: str) -> Response:
    """On the form's own page if that can keep the input, and otherwise on the action's, with the same fields."""
    asked = {name.partition(".")[0] for name in context.form}
    wanted = {where.partition(".")[0] for where, _ in refusal.problems} & action.model_fields.keys()
    if isinstance(refusal, Stale) and refusal.merged:
        wanted |= refusal.merged.keys()
    own_page = f"{context.form.get('_on')}?".startswith(f"{context.request.url.path}?")
    if wanted <= asked and not own_page and (again := in_place(context, refusal)):
        return again
    only = None if own_page or "_form" not in asked else asked | wanted
    values = context.bind(refusal, OWN_FORM).input(action)
    return context.render("do.html", status_for(refusal), action=action, values=values, only=only, back=back)


def note(context: PageContext, _: None) -> str | None:
    return NOTES.get(context.query.get("note", ""))


class _Typed(Form):
    kind: Name
    q: Name | None = None


def _chosen_elsewhere(context: PageContext, action: str, field: str) -> Input:
    """The records in a form's other fields. If those are refused by themselves, they would only empty the list."""
    kind = ACTIONS[action]
    typed = {name: context.query.get(f"with.{name}", "").strip() for name in kinds_named_by(kind)}
    by_id = with_ids(context.reader, kind, {name: text for name, text in typed.items() if text and name != field})
    chosen = {name: id for name, id in by_id.items() if isinstance(id, int)}
    return {} if not chosen or obstacles_to(context.reader, action, [chosen])[0] else chosen


@router.page("/candidates")
def candidates(context: PageContext) -> Response:
    """What a picker suggests. For the field of an action, those whom the rules would refuse are left out."""
    typed = _Typed.parse(
        {"kind": context.query.get("kind"), "q": context.query.get("q", "").strip()[:MAX_NAME] or None}
    )
    found = names.search(context.reader, typed.kind, typed.q or "")
    action, field = context.query.get("action", ""), context.query.get("field", "")
    if action in ACTIONS and kinds_named_by(ACTIONS[action]).get(field) == typed.kind and context.may(action):
        chosen = _chosen_elsewhere(context, action, field)
        obstacles = obstacles_to(context.reader, action, [{**chosen, field: each.id} for each in found])
        found = [each for each, obstacle in zip(found, obstacles, strict=True) if not obstacle]
        found = names.with_their_sex(context.reader, found)
    return Json(list(map(str, found)))


@router.page("/actions/{id:number}")
def action_taken(context: PageContext, id: int) -> Response:
    taken = action_numbered(context.reader, max(id, 0))
    if "application/json" in context.request.headers.get("accept", ""):
        return Json({"status": taken.status})
    if taken.name == "advance" and taken.status == "done" and not taken.struck:
        return context.redirect(f"/reports/{taken.year}")
    fields = (
        context.fields(taken.name, taken.input) if taken.name in ACTIONS and not ACTIONS[taken.name].FORMLESS else []
    )
    asked = [
        field if field is top or top.control != "group" else replace(field, label=f"{top.label}: {field.label}")
        for top in fields
        for field in top.flat()
        if field.control not in ("group", "rows") and field.value not in ("", "false", field.placeholder)
    ]
    (news, more_news), (rolls, more_rolls) = (context.paged(name, 100, action=id) for name in ("chronicle", "rolls"))
    onward = "" if taken.struck else _next_step(context, taken.name, taken.created)
    return context.render(
        "action.html",
        taken=taken,
        asked=asked[:60],
        news=news,
        rolls=rolls,
        more=more_news or more_rolls,
        onward=onward,
    )
