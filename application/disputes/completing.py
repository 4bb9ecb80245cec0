"""What disputes and amendments need from outside the rules: the replay of a roll, and the ids behind names."""

from application.application import Application
from application.audits import audit_one_roll
from domain.core.actions import Action, action_of
from domain.core.actors import Actor
from domain.core.refusals import Refused
from domain.disputes.amending import AmendAction, every_field, why_not_amended
from domain.disputes.filing import DisputeRoll, Findings
from domain.disputes.revisable import require_judge_of, standing_action

# A spectator who is nobody: the findings are public, so they must hold nothing sealed, even in a private campaign.
_OUTSIDER = Actor("spectator", 0)
MAX_FINDINGS = 40


def attach_findings(application: Application, campaign: str, dispute: DisputeRoll, actor: Actor) -> DisputeRoll:
    found = audit_one_roll(application, campaign, dispute.roll, _OUTSIDER)
    lines = [*found.explanation[: MAX_FINDINGS - 1], found.explanation[-1]][: len(found.explanation)]
    findings = Findings(verdict=found.verdict, lines=lines, action=found.roll.action, character=found.roll.character)
    return dispute.model_copy(update={"findings": findings})


def is_beyond_revision(application: Application, campaign: str, id: int) -> bool:
    """Whether an action can be neither disputed, reversed nor amended. Only public facts decide that."""
    with application.ledger.state(campaign) as state:
        try:
            standing_action(state, id)
        except Refused:
            return True
    return False


def action_to_amend(application: Application, campaign: str, id: int, actor: Actor) -> Action:
    """An action as it now stands, with any amendments, or else the refusal that says why it cannot be amended."""
    with application.ledger.state(campaign) as state:
        past = standing_action(state, id)
        require_judge_of(state, past, actor)
    if why := why_not_amended(past):
        raise Refused("not_amendable", why, "action")
    assert past.order
    return action_of(past.order, past.engine)


def resolve_changes(application: Application, campaign: str, amendment: AmendAction, actor: Actor) -> AmendAction:
    """The amended input is read as any other is, so it may give names in place of ids."""
    asked = action_to_amend(application, campaign, amendment.action, actor)
    given = amendment.changes
    amended = every_field(application.prepare(campaign, asked.NAME, asked.input() | given, actor))
    return amendment.model_copy(update={"changes": {field: amended[field] for field in given}})
