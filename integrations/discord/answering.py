"""Answering a call. The web process and the workers both do it here, and doing it twice takes no action twice."""

import logging
from dataclasses import replace
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from application.application import Application
from application.members.joining import DECISIONS
from domain.core.actors import Actor
from domain.core.refusals import Busy, Forbidden, Invalid, Missing, Refused
from domain.core.rules import Rules
from integrations.discord.acting import act
from integrations.discord.all_commands import COMMANDS
from integrations.discord.calls import Call, Command, CommandContext, NotYet, viewer_for
from integrations.discord.messages import Message, aside
from ledger.store import StoreTrouble

log = logging.getLogger(__name__)


NO_CAMPAIGN = (
    "No campaign that you can read is played here. If you are a member of one, link Discord under My account on its "
    "site, and choose it with /use. A moderator ties one to a channel with /tie."
)
# What an option is called, where its field's name is not the players' word.
OPTION_NAMES = {"dynasty": "house", "childrens_dynasty": "childrens_house", "expression": "dice"}


def refusing(refusal: Refused) -> Message:
    """Always in private, since it may quote what was typed."""
    if isinstance(refusal, Invalid):
        return aside(*(f"{OPTION_NAMES.get(where, where)}: {what}".lstrip(": ") for where, what in refusal.problems))
    return aside(NO_CAMPAIGN if refusal.code == "no_campaign" else str(refusal))


def no_member(rules: Rules) -> Refused:
    way_in = "Apply with /join" if COMMANDS["join"].offered(rules) else "Ask a moderator for a sign-in link"
    message = f"Your Discord account is no member's. {way_in}, or link it under My account on the site."
    return Forbidden("signed_out", message)


def _not_offered(command: Command, rules: Rules) -> Refused:
    """Discord lists every command on every server, so this says which switch would bring it."""
    on: Any = True
    module = next((each for each in rules.MODULES if command.offered(replace(rules, **{each.name: on}))), None)
    remedy = f"A moderator can switch on “{module.title}” under Modules on the site. " if module else ""
    message = f"/{command.name} is off, since this campaign does not play with that. {remedy}/help lists what is on."
    return Missing("game_off", message)


def require_allowed(application: Application, campaign: str, viewer: Actor, command: Command) -> None:
    with application.read(campaign, viewer) as reader:
        rules = reader.rules
    if not command.offered(rules):
        raise _not_offered(command, rules)
    if command.role and viewer.member is None:
        raise no_member(rules)
    if command.role and not viewer.ranks_as(command.role):
        raise Forbidden("role", f"That is for {command.role}s.")


def _answer(application: Application, call: Call) -> Message:
    viewer = viewer_for(application, call.campaign, call.user)
    context = CommandContext(application, call, viewer)
    application.admit(call.campaign, viewer)
    if viewer.person:
        application.accounts.note_visit(call.campaign, viewer.person)
    if call.action in DECISIONS:
        return aside(DECISIONS[call.action](application, call.campaign, viewer, **call.input))
    if call.action:
        return act(context, call.action)
    command = COMMANDS[call.command or ""]
    require_allowed(application, call.campaign, viewer, command)
    assert command.answer
    return command.answer(context, command.form.parse(call.input, application.lookup(call.campaign, viewer)))


def answer(application: Application, call: Call) -> Message | None:
    """None if it must be tried again in a moment."""
    try:
        return _answer(application, call)
    except (NotYet, Busy, StoreTrouble, SQLAlchemyError):
        return None
    except Refused as refusal:
        return refusing(refusal)
    except Exception:
        log.exception("A call from Discord failed in %s.", call.campaign)
        return aside("This is a fault in Regnal, and the host's log has its details.")
