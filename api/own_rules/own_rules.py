"""Changing the rules in two steps: see the exact effect, then confirm."""

from typing import Any

from fastapi import Response
from starlette.datastructures import UploadFile

from api.problems import status_for
from api.web.form_defaults import form_defaults, input_to_save
from api.web.forms import fingerprint, input_from
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.own_rules.rule_changes import preview, previewed, rule_changes
from domain.campaign.game import HouseRules
from domain.core.refusals import Missing, Refused
from domain.own_rules.effects import Figure
from domain.yearly_tables.tables import YearlyTable
from formats import rule_files

# Every game changes its house rules here, even one that has no tables for births.
router = PageRouter(always_on=True)

TITLES = {
    "set_tables": ("Your own tables", "Put these tables in force"),
    "set_rules": ("House rules", "Change the rules"),
    "roll_table": ("Roll a table over many", "Roll it now"),
    "set_yearly_table": ("A table for every year", "Roll it in every turn"),
    "end_yearly_table": ("End a yearly table", "End it"),
}
A_FEVER = [{"low": 1, "high": 2, "outcome": "Dies", "effect": "dies"}, {"low": 3, "high": 20, "outcome": "Recovers"}]


def _starting_point(context: PageContext, name: str) -> tuple[dict[str, Any], str | None]:
    action = previewed(name)
    return form_defaults(context.reader.as_of(None), action, {} if action.EDITS else {"sides": 20, "rows": A_FEVER})


def _meaning(context: PageContext, name: str, input: dict[str, Any]) -> str:
    """The same for a file and for the form that is filled from it, though one has numbers and the other text."""
    return fingerprint(context.application.prepare(context.campaign, name, input, context.viewer).input())


def _trial(
    context: PageContext,
    name: str,
    input: dict[str, Any],
    figures: list[Figure] | None = None,
    refusal: Refused | None = None,
) -> Response:
    if not previewed(name).offered(context.reader.as_of(None).rules):
        raise Missing("game_off", "This campaign does not play with that.")
    context.require_in_play(name)
    # The forms that load a file have no name of their own, and fill this one in.
    form = context.bind(refusal) if "_form" in context.form or refusal else context.bound
    values = form.input(previewed(name)) if "_form" in context.form else input
    fields = [f for f in context.fields(name, values, form.errors.items()) if f.name not in ("on_behalf_of", "post")]
    return context.render(
        "own_rules/trial.html",
        status_for(refusal),
        action=previewed(name),
        titles=TITLES[name],
        input=values,
        fields=fields,
        shown=_starting_point(context, name)[1],
        figures=figures,
        changes=[]
        if figures is None
        else rule_changes(context.application, context.campaign, name, input, context.viewer),
        previewed=figures is not None and _meaning(context, name, input),
    )


@router.page("/try/{name}", role="moderator")
def blank_trial(context: PageContext, name: str) -> Response:
    typed = input_from(previewed(name), context.query)
    return _trial(context, name, _starting_point(context, name)[0] | typed)


def _from_a_file(context: PageContext) -> dict[str, Any] | None:
    upload, example = context.form.get("file"), context.form.get("example")
    if example in ("gentler", "steppe"):
        return rule_files.read_tables(rule_files.example("gentler" if example == "gentler" else "steppe").encode())
    return rule_files.read_tables(upload.file.read()) if isinstance(upload, UploadFile) else None


def _mark_harmless_rows(rules: HouseRules, input: dict[str, Any], from_file: bool) -> None:
    """A form cannot send an empty list. Rows that are harmless today stay so, and a file's new ones show “none”."""
    harmless = {row.outcome for table in rules.tables.birth for row in table.rows if not (row.effects or row.then)}
    for row in (row for table in input.get("birth", ()) for row in table.get("rows", ())):
        if not (row.get("effects") or row.get("then")):
            if row.get("outcome") in harmless:
                row["effects"] = []
            elif from_file:
                row["effects"] = ["none"]


@router.page("/try/{name}", "POST", role="moderator")
def tried(context: PageContext, name: str) -> Response:
    action, input = previewed(name), _starting_point(context, name)[0]
    typed, back = input_from(action, context.form), "" if name == "roll_table" else f"{context.root}/rules"
    if "_confirm" in context.form and (earlier := context.sent_before(name, typed)):
        return context.after(earlier, back)
    try:
        loaded = _from_a_file(context) if name == "set_tables" else None
        input = input | loaded if loaded else input_from(action, context.form)
        _mark_harmless_rows(context.reader.as_of(None).rules, input, from_file=bool(loaded))
        changes = input_to_save(context.reader.as_of(None), action, context.form, input)
        if name == "set_rules":  # the rules in force would otherwise override a preset
            input = changes or input | {"rules": {}}
        if "_confirm" in context.form and context.form["_confirm"] == _meaning(context, name, input):
            return context.after(context.submit(name, input, typed), back)
        return _trial(context, name, input, preview(context.application, context.campaign, name, input, context.viewer))
    except Refused as refusal:
        return _trial(context, name, input, refusal=refusal)


@router.page("/tables.toml")
def tables_file(context: PageContext) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{context.campaign}-tables.toml"'}
    return Response(rule_files.write_tables(context.reader.rules.tables), 200, saved_as, "application/toml")


def own_tables(context: PageContext, rules: HouseRules) -> dict[str, object]:
    return {"birth": rules.tables.birth, "yearly": context.reader.all(YearlyTable)}
