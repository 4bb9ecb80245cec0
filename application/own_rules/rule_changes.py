"""Seeing what a change of rules would do, before making it."""

from application.application import Application
from application.aside import aside
from application.hidden_text import masked, masking_refusals
from domain.core.actions import Action
from domain.core.actors import HOST, Actor
from domain.core.refusals import Missing
from domain.own_rules.effects import PREVIEWED, Figure, RuleChange, effect_of, rules_changed_by


def previewed(name: str) -> type[Action]:
    kinds = {kind.NAME: kind for kind in PREVIEWED}
    if name not in kinds:
        raise Missing("no_preview", f"There is a preview only for {', '.join(kinds)}.")
    return kinds[name]


@aside
def preview(application: Application, campaign: str, name: str, input: object, actor: Actor = HOST) -> list[Figure]:
    """Refuses whatever the action itself would."""
    action = application.prepare(campaign, previewed(name).NAME, input, actor)
    state = application.ledger.copy_of_state(campaign)
    with masking_refusals(application, campaign), state.veiled():
        action.admit(state, actor)
        figures = effect_of(state, action)
    return masked(application, campaign, figures)


def rule_changes(
    application: Application, campaign: str, name: str, input: object, actor: Actor = HOST
) -> list[RuleChange]:
    action = application.prepare(campaign, previewed(name).NAME, input, actor)
    with masking_refusals(application, campaign), application.ledger.state(campaign) as state, state.veiled():
        action.admit(state, actor)
        return rules_changed_by(state, action)
