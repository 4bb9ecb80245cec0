"""The game as a whole: its file, and changing any part of it in two steps, of which the first shows the effect."""

import re
from dataclasses import asdict
from typing import Any, get_args

from fastapi import Response
from starlette.datastructures import UploadFile

from api.problems import status_for
from api.web.form_edits import FormEdits, shown_field
from api.web.forms import Field, fields_of, fingerprint
from api.web.game_fields import offer_names, offer_skills
from api.web.game_parts import boxed, form_of, parts_in_play, shape_of, shown, typed_into, typed_rows
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.game_file.game_changes import effect_of_change
from application.staleness import Stale
from domain.campaign.game import HouseRules
from domain.core.refusals import Missing, Problem, Refused
from domain.game_file.unstated import unskilled_in_words, unskilled_rolls
from formats.game_files import Example, example_tables, key_in_file, parts_to_change, read_game, write_game
from formats.rule_files import MAX_FILE, text_of

router = PageRouter()


def current_rules(context: PageContext) -> HouseRules:
    return context.reader.as_of(None).rules


@router.page("/game", role="moderator")
def game(context: PageContext) -> Response:
    rules = current_rules(context)
    shown = {"parts": parts_in_play(rules), "unskilled": unskilled_in_words(rules)}
    return context.render("game/overview.html", rules=rules, **shown)


def skills_that_help_nothing(context: PageContext, _: object) -> str | None:
    """Leaving some rolls without a skill is a choice. Leaving them all is more likely an oversight."""
    rules = current_rules(context)
    return unskilled_in_words(rules) if len(unskilled_rolls(rules)) == len(asdict(rules.roll_skills)) else None


@router.page("/game.toml")
def game_file(context: PageContext) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{context.campaign}.toml"'}
    return Response(write_game(context.reader.rules), 200, saved_as, "application/toml")


def _require_fresh(edits: FormEdits | None) -> None:
    """A part is saved whole, so an old form would undo another moderator's change to any of its fields."""
    if edits:
        edits.require_fresh("This part of the game", edits.offered)


def _tried(context: PageContext, parts: dict[str, Any], edits: FormEdits | None = None) -> Response | dict[str, Any]:
    """The way onward once the change is confirmed, and until then its effect. Play may have moved on in between."""
    heirs = {name.removeprefix("_becomes."): to for name, to in context.form.items() if name.startswith("_becomes.")}
    input = {"parts": parts, "reason": str(context.form.get("_reason", "")).strip() or "Our own rules"}
    try:
        effect = effect_of_change(context.application, context.campaign, input, context.viewer)
    except Refused as refusal:
        if refusal.code == "no_change" and "_confirm" in context.form:  # sent twice
            return context.redirect("/game")
        _require_fresh(edits)
        raise
    _require_fresh(edits)
    if heirs := {skill: heir for skill, heir in heirs.items() if heir and skill in effect.lost_skills}:
        input["skills_become"] = heirs
        effect = effect_of_change(context.application, context.campaign, input, context.viewer)
    previewed = fingerprint([parts, heirs, effect.changes])
    if context.form.get("_confirm") == previewed:
        return context.after(context.submit("change_game", input), f"{context.root}/game")
    return {"effect": effect, "previewed": previewed, "heirs": heirs}


def _fields(context: PageContext, shape: Any, part: str, values: dict[str, Any], errors: dict[str, str]) -> list[Field]:
    rules, form = current_rules(context), form_of(shape, part)
    order = list(form.model_fields)
    fields = sorted(fields_of(form, values, errors, context.picked), key=lambda field: order.index(field.name))
    for field in (inner for top in fields for inner in top.flat()):
        if part == "roll_skills" or (part == "table" and field.name.endswith(".skill")):
            offer_skills(field, rules, "None")
        if field.names:
            offer_names(field, None, rules)
        if part != "words":
            field.label, field.hint = rules.words.reword(field.label), rules.words.reword(field.hint)
            field.choices = [(value, rules.words.reword(text)) for value, text in field.choices]
        if field.name == "emblems":
            field.choices = [("tamga", "Brands"), ("shield", "Shields")]
        if (
            part in ("skills", "table", "contest", "lookups")
            and field.value.isdigit()
            and field.value == field.placeholder
        ):
            field.value = ""  # so that emptying a row's words is enough to remove it
    return fields


def _place(rules: HouseRules, part: str, where: str) -> str:
    """A fault that this change would leave in another part. The site knows a table by its name, and not its number."""
    found = re.match(r"named_tables\.([0-9]+)\.(rows|modifiers)\.([0-9]+)", where)
    if part == "table" or not found or int(found[1]) >= len(rules.named_tables):
        return key_in_file(where)
    return f"Change {found[2][:-1]} {int(found[3]) + 1} of the table {rules.named_tables[int(found[1])].name} first"


def edit_part(
    context: PageContext,
    shape: Any,
    part: str,
    about: tuple[str, str],
    current: Any,
    parts: Any = None,
    within: str = "",
    **more: Any,
) -> Response:
    """With `parts`, the form has been sent. `within` is the form's own place among the game's keys.

    `more` is for the template: the `folded` fields, and the `removal` that an entry of a list offers.
    """
    context.require_in_play("change_game")
    rules, form, refusal = current_rules(context), form_of(shape, part), None
    values = current = boxed(shape, part, current)
    tried: Response | dict[str, Any] = {}
    if parts is not None:
        values = typed_rows(form, context.form)
        try:
            tried = _tried(context, parts, FormEdits(form, context.form, current, values))
        except Refused as refused:
            refusal = refused
    if isinstance(tried, Response):
        return tried
    if isinstance(refusal, Stale) and refusal.merged is not None:
        values = refusal.merged
    problems = refusal.problems if refusal else []
    fields = _fields(context, shape, part, values, {where.removeprefix(within): what for where, what in problems})
    marked = {field.name for top in fields for field in top.flat()}
    beside_a_field = {field.error for top in fields for field in top.flat()}
    marked |= {where.removeprefix(within) for where, what in problems if what in beside_a_field}
    if refusal:
        refusal.problems = [
            Problem("", what if where.removeprefix(within) in marked else f"{_place(rules, part, where)}: {what}")
            for where, what in problems
        ]
    context.bind(refusal)
    page = {"part": part, "about": about, "fields": fields, "shown": shown_field(form, current), "effect": None}
    return context.render("game/part.html", status_for(refusal), **{"folded": (), "removal": ""} | page | more | tried)


@router.page("/game/parts/{part}", role="moderator")
@router.page("/game/parts/{part}", "POST", role="moderator", limit=1_000_000)
def part_of_the_game(context: PageContext, part: str) -> Response:
    rules = current_rules(context)
    if part not in (known := parts_in_play(rules)):
        raise Missing("not_found", "This game has no such part.")
    shape, current = shape_of(part), shown(part, getattr(rules, part))
    if context.request.method == "GET":
        return edit_part(context, shape, part, known[part], current)
    within = "" if part in form_of(shape, part).model_fields else f"{part}."
    return edit_part(context, shape, part, known[part], current, {part: typed_into(shape, part, context.form)}, within)


@router.page("/game/file", role="moderator")
@router.page("/game/file", "POST", role="moderator", limit=4 * MAX_FILE)
def whole_file(context: PageContext) -> Response:
    context.require_in_play("change_game")
    rules, upload = current_rules(context), context.form.get("file")
    text, merge, refusal = str(context.form.get("text", "")), "merge" in context.form, None
    for name in get_args(Example) if context.request.method == "GET" else ():
        if context.query.get("example") == name:
            text, merge = example_tables(name), True
    tried: Response | dict[str, Any] = {}
    try:
        if isinstance(upload, UploadFile) and upload.filename:
            text = text_of(upload.file.read())
        if context.request.method == "POST":
            lookup = context.application.lookup(context.campaign, context.viewer)
            tried = _tried(context, parts_to_change(rules, read_game(text.encode(), rules if merge else None, lookup)))
    except Refused as refused:
        refusal = refused
    if isinstance(tried, Response):
        return tried
    context.bind(refusal and Refused(refusal.code, str(refusal)))  # its problems name keys of the file, and not fields
    page = {"part": "file", "text": text, "merge": merge, "shown": None, "effect": None}
    about = ("The game file", "Choose a file, or paste its text. It replaces the whole game, unless you merge it.")
    return context.render("game/part.html", status_for(refusal), about=about, **page | tried)
