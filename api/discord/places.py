"""Which campaign a call means, and whether the channel that it came from may see the answer."""

from api.discord.interactions import Interaction
from application.accounts.link_store import Tie
from application.application import Application
from domain.core.refusals import Refused
from ledger.streams import no_such_campaign


def _tie(application: Application, interaction: Interaction) -> Tie | None:
    """The nearest: a thread's, its channel's, or the server's."""
    places = filter(None, [*interaction.channels, interaction.guild_id])
    return next((tie for place in places for tie in application.accounts.ties(place=place)), None)


def campaign_meant(application: Application, interaction: Interaction) -> str:
    for option in interaction.data.options:
        if option.name == "campaign":
            return str(option.value).strip().lower()
    if tie := _tie(application, interaction):
        return tie.campaign
    links = application.accounts.discord_links(discord_user=interaction.sender.id)
    if not links:
        raise no_such_campaign("")
    chosen = max(links, key=lambda link: link.chosen)
    if len(links) > 1 and not chosen.chosen:
        raise Refused("which_campaign", "You are in more than one campaign, and none is tied here. Choose with /use.")
    return chosen.campaign


def is_open(application: Application, interaction: Interaction, campaign: str) -> bool:
    """A private campaign is played in the open only in a channel of its own. A whole server is not that."""
    if not application.is_private(campaign):
        return interaction.guild_id is not None
    tie = _tie(application, interaction)
    return tie is not None and (tie.campaign, tie.kind) == (campaign, "channel")
