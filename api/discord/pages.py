"""A member's Discord link on their account, and the moderators' page of ties."""

from fastapi import Response

from api.discord.setup import install_url
from api.pages.account import me
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.direct_messages import MESSAGES_PAUSED, RESTORED, resume_direct_messages
from integrations.discord.wishes import DiscordPreferences, set_preferences

router = PageRouter()


@router.page("/discord", role="moderator")
def ties(context: PageContext) -> Response:
    accounts, app = context.application.accounts, context.application.site.discord
    return context.render(
        "discord.html",
        install=app and install_url(app),
        paused=MESSAGES_PAUSED.get(context.application, context.campaign) and RESTORED,
        ties=context.reader.mask(accounts.ties(campaign=context.campaign)),
        linked=[link.member for link in accounts.discord_links(campaign=context.campaign)],
    )


@router.page("/discord/ties/{id}/end", "POST", role="moderator")
def untie(context: PageContext, id: str) -> Response:
    context.application.accounts.untie(context.campaign, id)
    return context.redirect("/discord")


@router.page("/discord/messages/resume", "POST", role="moderator")
def resume_messages(context: PageContext) -> Response:
    resume_direct_messages(context.application, context.campaign)
    return context.redirect("/discord")


@router.page("/account/discord", "POST")
def change_link(context: PageContext) -> Response:
    if "unlink" in context.form:
        context.application.accounts.unlink_discord(context.campaign, me(context))
    else:
        wishes = DiscordPreferences.parse({name: name in context.form for name in DiscordPreferences.model_fields})
        set_preferences(context.application, context.campaign, me(context), wishes)
    return context.redirect("/account", saved="discord")
