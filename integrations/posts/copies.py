"""Posts for someone to paste."""

from application.application import Application
from domain.core.actors import Actor
from integrations.posts.bulletins import bulletin_of, in_public
from integrations.posts.markdown import Destination, posts


def home_of(application: Application, campaign: str, reached_at: str | None = None) -> str | None:
    """The campaign's front page: at the host's public address, or else wherever the asker found this server."""
    site = application.site.url or reached_at
    return f"{site.rstrip('/')}/c/{campaign}" if site else None


def copy_for(
    application: Application,
    campaign: str,
    viewer: Actor,
    page: str,
    number: int,
    to: Destination,
    reached_at: str | None,
    full: bool = False,
) -> list[str]:
    """Whoever asks gets the same posts, so a moderator cannot paste a secret by mistake.

    A year is told by its headlines, unless it is wanted in `full`.
    """
    application.admit(campaign, viewer)
    with in_public(application, campaign) as reader:
        return posts(bulletin_of(reader, page, number, full), to, home_of(application, campaign, reached_at))
