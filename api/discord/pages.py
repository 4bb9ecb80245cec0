"""A member's Discord link on their account, and the moderators' page of ties."""

from fastapi import Response

from api.discord.setup import install_url
from api.pages.account import me
from api.web.routes import page
from api.web.slots import menu
from api.web.visit import Visit
from court.direct_messages import MESSAGES_PAUSED, RESTORED, resume_direct_messages
from exchange.discord.wishes import Wishes, set_wishes

menu("moderate", 605, "Discord app", "/discord", lambda visit: visit.court.site.discord)


@page("/discord", role="moderator")
def ties(visit: Visit) -> Response:
    accounts, app = visit.court.accounts, visit.court.site.discord
    return visit.render(
        "discord.html",
        install=app and install_url(app),
        paused=MESSAGES_PAUSED.get(visit.court, visit.campaign) and RESTORED,
        ties=visit.reader.mask(accounts.ties(campaign=visit.campaign)),
        linked=[link.member for link in accounts.discord_links(campaign=visit.campaign)],
    )


@page("/discord/ties/{id}/end", "POST", role="moderator")
def untie(visit: Visit, id: str) -> Response:
    visit.court.accounts.untie(visit.campaign, id)
    return visit.redirect("/discord")


@page("/discord/messages/resume", "POST", role="moderator")
def resume_messages(visit: Visit) -> Response:
    resume_direct_messages(visit.court, visit.campaign)
    return visit.redirect("/discord")


@page("/account/discord", "POST")
def change_link(visit: Visit) -> Response:
    if "unlink" in visit.form:
        visit.court.accounts.unlink_discord(visit.campaign, me(visit))
    else:
        wishes = Wishes.parse({name: name in visit.form for name in Wishes.model_fields})
        set_wishes(visit.court, visit.campaign, me(visit), wishes)
    return visit.redirect("/account", saved="discord")
