"""Tying a server or channel to a campaign."""

from typing import Literal

from application.accounts.link_store import Tie
from domain.core.fields import Form
from domain.core.refusals import Forbidden, Refused
from integrations.discord.calls import CampaignName, CommandContext, command
from integrations.discord.messages import Message, aside

Scope = Literal["channel", "server"]
ADMINISTRATOR = 1 << 3
RIGHTS: dict[Scope, tuple[int, str]] = {"channel": (1 << 4, "Manage Channel"), "server": (1 << 5, "Manage Server")}


class Untying(Form):
    scope: Scope = "channel"
    """This channel and its threads, or every channel that is not tied itself."""


class Tying(Untying):
    campaign: CampaignName


def _place(context: CommandContext, scope: Scope) -> str:
    place = context.call.place
    if not (place.server and place.channel):
        raise Refused("no_server", "Do that in a channel of a server.")
    return place.server if scope == "server" else place.channel


@command("tie", role="moderator", private=True)
def tie(context: CommandContext, asked: Tying) -> Message:
    """Make commands in this channel or server mean your campaign."""
    call, place, (right, right_name) = context.call, _place(context, asked.scope), RIGHTS[asked.scope]
    # Or any campaign's moderator could take over another community's channel.
    if not call.place.permissions & (right | ADMINISTRATOR):
        raise Forbidden("discord_right", f"That needs Discord's {right_name} permission too. Or ask Regnal's host.")
    context.application.accounts.tie(
        Tie(call.campaign, place, asked.scope, call.place.name * (asked.scope == "channel"))
    )
    with context.reading() as reader:
        said = f"Commands in this {asked.scope} now mean {reader.name}."
    if not context.application.is_private(call.campaign):
        return aside(said)
    seen = {"channel": "whoever reads this channel will see what is played in it", "server": "answers stay private"}
    return aside(said, f"The campaign is private, and {seen[asked.scope]}.")


@command("untie", role="moderator", private=True)
def untie(context: CommandContext, asked: Untying) -> Message:
    """End this channel's or server's tie to your campaign."""
    context.application.accounts.untie(context.call.campaign, _place(context, asked.scope))
    return aside(f"This {asked.scope} is no longer tied.")
