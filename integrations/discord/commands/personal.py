"""A member's own affairs: what awaits them, how they are told, and getting in."""

from typing import Annotated

from pydantic import Field

from court import joining
from court.notices import notices_of
from domain.core.fields import Form, Name
from exchange.discord.buttons import line_of, listed
from exchange.discord.calls import COMMANDS, Asking, CampaignName, command
from exchange.discord.messages import LINK, MAX_ROWS, Button, Message, aside
from exchange.discord.wishes import Wishes, set_wishes
from exchange.posts.bulletins import Bulletin, PostItem
from exchange.posts.markdown import posts

NEWS_SHOWN = 6


class Awaits(Form):
    page: Annotated[int, Field(ge=1, le=1_000)] = 1
    """Five are shown at a time."""


class Using(Form):
    campaign: CampaignName


def _me(asking: Asking) -> int:
    assert asking.viewer.person, "the command asks for a member"
    return asking.viewer.person


@command("awaits", role="spectator", private=True)
def awaits(asking: Asking, asked: Awaits) -> Message:
    """What awaits you, with buttons to answer, and what befell your house."""
    with asking.reading() as reader:
        found, title = notices_of(asking.court, reader), f"{reader.name}, {reader.present}: your notices"
    news = found.unread[:NEWS_SHOWN] or found.news[-NEWS_SHOWN:]
    waiting = [*found.awaiting, *found.inbox, *(notice for notice in found.news if notice.answers and notice in news)]
    last = asked.page * MAX_ROWS
    items, rows = listed(waiting[last - MAX_ROWS : last], asking.call.campaign, asking.home)
    lead = (
        [f"More awaits you: ask for page {asked.page + 1}."]
        if waiting[last:]
        else []
        if waiting
        else ["Nothing awaits you."]
    )
    items += [line_of(notice, "New: " if found.unread else f"{notice.year}: ") for notice in news if not notice.answers]
    bulletin = Bulletin(title, "notices", lead, items, more=len(found.unread[NEWS_SHOWN:]))
    if found.unread and len(posts(bulletin, "discord", asking.home)) == 1:
        asking.court.accounts.mark_read(asking.call.campaign, _me(asking), news[-1].event or 0)
    return asking.telling(bulletin, rows)


@command("notify", role="spectator", private=True)
def notify(asking: Asking, asked: Wishes) -> Message:
    """Choose whether you get direct messages and pings."""
    now = set_wishes(asking.court, asking.call.campaign, _me(asking), asked)
    state = (
        f"Direct messages are {'on' if now.direct_messages else 'off'}, and pings are {'on' if now.pings else 'off'}."
    )
    return aside(state, *filter(None, [now.trouble]))


@command("join", private=True, subject="dynasty")
def join(asking: Asking, asked: joining.Applying) -> Message:
    """Apply to play an open house, or to be a co-player in a played one."""
    call = asking.call
    named = asked.model_copy(update={"name": asked.name or _Named.parse({"name": call.user_name}).name})
    application = joining.apply(asking.court, call.campaign, asking.viewer, named, call.token, call.user)
    whom = "the house's player, and then on a moderator" if application.player else "a moderator"
    return aside(f"The application of {application.name} waits on {whom}. A direct message will bring the answer.")


class _Named(Form):
    name: Name


@command("open-houses", subject="dynasty")
def open_houses(asking: Asking, asked: Form) -> Message:
    """The houses that nobody plays."""
    with asking.reading() as reader:
        houses = [house for house in joining.living_houses(reader) if house.player is None]
    items = [PostItem(f"House {house.name}: {house.living:,} living") for house in houses[:30]]
    lead = [] if houses else ["No house is open."]
    return asking.telling(Bulletin("Open houses", "join", lead, items, more=len(houses[30:])))


@command("sign-in", role="spectator", private=True)
def sign_in(asking: Asking, asked: Form) -> Message:
    """Get a link that signs you in on the site."""
    court, me = asking.court, _me(asking)
    secret = court.accounts.issue(asking.call.campaign, me, "link", by=me)
    address = f"{court.site.url or asking.call.reached_at}/sign-in/{secret}"
    return aside("This link works once, within seven days.", rows=[[Button("Sign in", LINK, address)]])


@command("use", role="spectator", private=True)
def use(asking: Asking, asked: Using) -> Message:
    """Choose which of your campaigns you mean in direct messages, and wherever none is tied."""
    asking.court.accounts.choose_campaign(asking.call.campaign, _me(asking))
    with asking.reading() as reader:
        return aside(f"Wherever no campaign is tied, your commands now mean {reader.name}.")


@command("help", private=True)
def show_commands(asking: Asking, asked: Form) -> Message:
    """The commands that you can use in this campaign."""
    viewer = asking.viewer
    with asking.reading() as reader:
        offered, title = [each for each in COMMANDS.values() if each.offered(reader.rules)], reader.name
    own = [each for each in offered if not each.role or (viewer.member and viewer.ranks_as(each.role))]
    return asking.telling(
        Bulletin(title, "", [", ".join(f"/{each.name}" for each in sorted(own, key=lambda each: each.name))], [])
    )
