"""What a command, press or filled-in form asks for. This only reads, so it is quick even in the midst of a turn."""

from typing import Any

from api.discord.interactions import COMMAND, MODAL, Interaction
from api.discord.options import PRIVATELY, REPEAT, SEALED, input_of
from api.discord.places import campaign_meant, is_open
from api.web.labels import label
from application.application import Application
from application.orders.sealing import as_meant
from domain.campaign.months import NextMonth
from domain.campaign.turn import Advance
from domain.core.actions import ACTIONS
from domain.core.refusals import Missing, Refused
from integrations.campaign.months import NEXT_MONTH, month_code, month_now
from integrations.campaign.turns import ADVANCE, turn_code
from integrations.discord.all_commands import COMMANDS
from integrations.discord.answering import no_member, require_allowed
from integrations.discord.buttons import ANSWER, SURE, pressed
from integrations.discord.calls import Call, viewer_for
from integrations.discord.messages import DANGER, Button, Message, aside, clipped
from projections.reading.notice import Answer, Notice

LABEL, TEXT_INPUT, ONE_LINE = 18, 4, 1
MAX_TITLE = 45
# A form for Discord to show.
Modal = dict[str, Any]


def _stale() -> Refused:
    return Missing("stale", "That is not yours to answer, or it no longer waits. Nothing was done. Try /awaits.")


def plan(application: Application, interaction: Interaction, reached_at: str) -> Call | Message | Modal:
    def call(campaign: str, private: bool, **asked: Any) -> Call:
        action, sender = asked.get("action"), interaction.sender
        ticked = {each.name for each in interaction.data.options if each.value}
        sealing = (SEALED.name in ticked, REPEAT.name in ticked)
        if action:
            viewer = viewer_for(application, campaign, sender.id)
            with application.read(campaign, viewer) as reader:
                action, input = as_meant(reader.rules, viewer, action, asked["input"], *sealing)
            asked |= {"action": action, "input": input}
        # Decided now, because Discord shows a channel who called which command, and with what.
        secret = action is not None and (action not in ACTIONS or ACTIONS[action].may_be_secret(asked["input"]))
        secret |= any(sealing)
        return Call(
            id=interaction.id,
            token=interaction.token,
            campaign=campaign,
            user=sender.id,
            user_name=interaction.sender_name,
            place=interaction.place,
            reached_at=reached_at,
            private=private or secret or not is_open(application, interaction, campaign),
            **asked,
        )

    data = interaction.data
    if interaction.type == COMMAND:
        command = COMMANDS.get(data.name)
        if command is None:
            raise Missing("old_command", "There is no such command any more.")
        campaign = campaign_meant(application, interaction)
        require_allowed(application, campaign, viewer_for(application, campaign, interaction.sender.id), command)
        privately = command.private or any(each.name == PRIVATELY.name and each.value for each in data.options)
        what = {"action": command.action} if command.action else {"command": command.name}
        return call(campaign, privately, input=input_of(command, data.options), **what)

    kind, campaign, code, extra, *_ = [*data.custom_id.split(":"), "", "", ""]
    viewer = viewer_for(application, campaign, interaction.sender.id)
    with application.read(campaign, viewer) as reader:
        if viewer.member is None:
            raise no_member(reader.rules)
        if kind == ADVANCE and viewer.moderates and code == turn_code(reader):
            return call(
                campaign, False, action=Advance.NAME, input={"from_year": reader.present, "carry_over": extra == "1"}
            )
        if kind == NEXT_MONTH and viewer.moderates and code == month_code(reader):
            ending = {"from_year": reader.present, "from_month": month_now(reader)}
            return call(campaign, False, action=NextMonth.NAME, input=ending)
        found = pressed(application, reader, code) if kind in (ANSWER, SURE) else None
    if found is None:
        raise _stale()
    (notice, answer), sure = found, f"{SURE}:{campaign}:{code}"
    if answer.missing and interaction.type != MODAL:
        return _modal(answer, sure)
    if answer.grave and kind != SURE:
        return _confirmation(notice, answer, sure)
    typed = {each.component.custom_id: each.component.value for each in data.components}
    input = {name: typed.get(name, "") for name in answer.missing} | answer.input
    return call(campaign, notice.secret, action=answer.action, input=input, about=notice.about)


def _confirmation(notice: Notice, answer: Answer, sure: str) -> Message:
    meaning = ACTIONS[answer.action].summary() if answer.action and answer.action in ACTIONS else ""
    return aside(notice.text, f"{answer.verb}? {meaning}", rows=[[Button(answer.verb, DANGER, sure)]])


def _modal(answer: Answer, sure: str) -> Modal:
    """It asks for whatever the answer leaves out, such as a child's name or a ruling's reason."""

    def asking(name: str) -> dict[str, Any]:
        hint = ACTIONS[answer.action or ""].model_fields[name].description
        input = {"type": TEXT_INPUT, "custom_id": name, "style": ONE_LINE, "required": True, "max_length": 500}
        labelled = {"type": LABEL, "label": clipped(label(name), MAX_TITLE), "component": input}
        return labelled | {"description": clipped(hint, 100)} if hint else labelled

    return {
        "custom_id": sure,
        "title": clipped(answer.verb, MAX_TITLE),
        "components": list(map(asking, answer.missing)),
    }
