"""A battle as posts to paste."""

from api.access import TheApplication, Viewer
from api.routes.posts import ReachedAt
from api.routing import CAMPAIGN, Number, Router
from integrations.posts.copies import copy_for
from integrations.posts.markdown import Destination

router = Router("posts")


@router.json("GET", f"{CAMPAIGN}/battles/{{id}}/posts")
def battle_posts(
    campaign: str, id: Number, application: TheApplication, viewer: Viewer, site: ReachedAt, to: Destination = "discord"
) -> list[str]:
    """A battle that has been fought, round by round, as Markdown."""
    return copy_for(application, campaign, viewer, "battles", id, to, site)
