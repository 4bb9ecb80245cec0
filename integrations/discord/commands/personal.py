"""A member's own affairs: what awaits them, how they are told, and getting in."""

from typing import Annotated

from pydantic import Field

from application.members import joining
from application.notices import notices_of
from domain.core.fields import Form, Name
from integrations.discord.buttons import line_of, listed
from integrations.discord.calls import CampaignName, CommandContext, command
from integrations.discord.messages import LINK, MAX_ROWS, Button, Message, aside
from integrations.discord.wishes import DiscordPreferences, set_preferences
from integrations.posts.bulletins import Bulletin, PostItem, dateline
from integrations.posts.markdown import posts

NEWS_SHOWN = 6


class Awaits(Form):
    page: Annotated[int, Field(ge=1, le=1_000)] = 1
    """Five are shown at a time."""


class Using(Form):
    campaign: CampaignName


def _me(context: CommandContext) -> int:
    assert context.viewer.person, "the command asks for a member"
    return context.viewer.person


@command("awaits", role="spectator", private=True)
def awaits(context: CommandContext, asked: Awaits) -> Message:
    """What awaits you, with buttons to answer, and what befell your house."""
    with context.reading() as reader:
        found, title = notices_of(context.application, reader), f"{dateline(reader, reader.present)}: your notices"
        words = reader.rules.words
    news = found.unread[:NEWS_SHOWN] or found.news[-NEWS_SHOWN:]
    waiting = [*found.awaiting, *found.inbox, *(notice for notice in found.news if notice.answers and notice in news)]
    last = asked.page * MAX_ROWS
    items, rows = listed(waiting[last - MAX_ROWS : last], context.call.campaign, context.home)
    lead = (
        [f"More awaits you: ask for page {asked.page + 1}."]
        if waiting[last:]
        else []
        if waiting
        else ["Nothing awaits you."]
    )
    for notice in (notice for notice in news if not notice.answers):
        when = "New" if found.unread or notice.year is None else words.year(notice.year)
        items.append(line_of(notice, f"{when}: "))
    bulletin = Bulletin(title, "notices", lead, items, more=len(found.unread[NEWS_SHOWN:]))
    if found.unread and len(posts(bulletin, "discord", context.home)) == 1:
        context.application.accounts.mark_read(context.call.campaign, _me(context), news[-1].event or 0)
    return context.telling(bulletin, rows)


@command("notify", role="spectator", private=True)
def notify(context: CommandContext, asked: DiscordPreferences) -> Message:
    """Choose whether you get direct messages and pings."""
    now = set_preferences(context.application, context.call.campaign, _me(context), asked)
    state = (
        f"Direct messages are {'on' if now.direct_messages else 'off'}, and pings are {'on' if now.pings else 'off'}."
    )
    return aside(state, *filter(None, [now.trouble]))


@command("join", private=True, subject="dynasty")
def join(context: CommandContext, asked: joining.Applying) -> Message:
    """Apply to play an open house, or to be a co-player in a played one."""
    call = context.call
    named = asked.model_copy(update={"name": asked.name or _Named.parse({"name": call.user_name}).name})
    join_request = joining.apply(context.application, call.campaign, context.viewer, named, call.token, call.user)
    whom = "the house's player, and then on a moderator" if join_request.player else "a moderator"
    return aside(f"The application of {join_request.name} waits on {whom}. A direct message will bring the answer.")


class _Named(Form):
    name: Name


@command("open-houses", subject="dynasty")
def open_houses(context: CommandContext, asked: Form) -> Message:
    """The houses that nobody plays."""
    with context.reading() as reader:
        houses = [house for house in joining.living_houses(reader) if house.player is None]
    items = [PostItem(f"House {house.name}: {house.living:,} living") for house in houses[:30]]
    lead = [] if houses else ["No house is open."]
    return context.telling(Bulletin("Open houses", "join", lead, items, more=len(houses[30:])))


@command("sign-in", role="spectator", private=True)
def sign_in(context: CommandContext, asked: Form) -> Message:
    """Get a link that signs you in on the site."""
    application, me = context.application, _me(context)
    secret = application.accounts.issue(context.call.campaign, me, "link", by=me)
    address = f"{application.site.url or context.call.reached_at}/sign-in/{secret}"
    return aside("This link works once, within seven days.", rows=[[Button("Sign in", LINK, address)]])


@command("use", role="spectator", private=True)
def use(context: CommandContext, asked: Using) -> Message:
    """Choose which of your campaigns you mean in direct messages, and wherever none is tied."""
    context.application.accounts.choose_campaign(context.call.campaign, _me(context))
    with context.reading() as reader:
        return aside(f"Wherever no campaign is tied, your commands now mean {reader.name}.")
