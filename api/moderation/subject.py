"""What the subject `moderation` adds to the site."""

from api.moderation import moderation
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    title="Announcing and hiding",
    group="players",
    routers=(moderation.router,),
    menu=(
        MenuItem("players", "Announce", "/do/announce", lambda context: context.may("announce")),
        MenuItem("players", "Hide words or remove a picture", "/hiding"),
    ),
    panels=(Panel("headline", "moderation/announcements_panel.html", moderation.announcements),),
    help="moderating#hiding-words-and-pictures",
    exact_help={"moderating#posting-to-discord-and-reddit": ("announce",)},
)
