"""Changing the rules in two steps: see the exact effect, then confirm."""

from typing import Any

from fastapi import Response

from api.problems import status_for
from api.web.form_defaults import form_defaults, input_to_save
from api.web.forms import fingerprint, input_from
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.own_rules.rule_changes import preview, previewed, rule_changes
from domain.core.refusals import Missing, Refused
from domain.own_rules.effects import Figure

# Every game changes its house rules here, even one that has no tables for births.
router = PageRouter(always_on=True)

TITLES = {
    "set_rules": ("House rules", "Change the rules"),
    "roll_for_group": ("Roll a table for a group", "Roll it now"),
    "end_yearly_table": ("End a yearly table", "End it"),
}


def _starting_point(context: PageContext, name: str) -> tuple[dict[str, Any], str | None]:
    return form_defaults(context.reader.as_of(None), previewed(name), {})


def _meaning(context: PageContext, name: str, input: dict[str, Any]) -> str:
    """The same however a name or a number is typed."""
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


@router.page("/try/{name}", "POST", role="moderator")
def tried(context: PageContext, name: str) -> Response:
    action, back = previewed(name), "" if name == "roll_for_group" else f"{context.root}/rules"
    input = typed = input_from(action, context.form)
    if "_confirm" in context.form and (earlier := context.sent_before(name, typed)):
        return context.after(earlier, back)
    try:
        changes = input_to_save(context.reader.as_of(None), action, context.form, input)
        if name == "set_rules":  # the rules in force would otherwise override a preset
            input = changes or input | {"rules": {}}
        if "_confirm" in context.form and context.form["_confirm"] == _meaning(context, name, input):
            return context.after(context.submit(name, input, typed), back)
        return _trial(context, name, input, preview(context.application, context.campaign, name, input, context.viewer))
    except Refused as refusal:
        return _trial(context, name, input, refusal=refusal)
