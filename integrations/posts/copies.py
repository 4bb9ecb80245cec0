"""Posts for someone to paste."""

from court.court import Court
from domain.core.actors import Actor
from exchange.posts.bulletins import Subject, bulletin_of, in_public
from exchange.posts.markdown import Destination, posts


def home_of(court: Court, campaign: str, reached_at: str | None = None) -> str | None:
    """The campaign's front page: at the host's public address, or else wherever the asker found this server."""
    site = court.site.url or reached_at
    return f"{site.rstrip('/')}/c/{campaign}" if site else None


def copy_for(
    court: Court, campaign: str, viewer: Actor, subject: Subject, number: int, to: Destination, reached_at: str | None
) -> list[str]:
    """Whoever asks gets the same posts, so a moderator cannot paste a secret by mistake."""
    court.admit(campaign, viewer)
    with in_public(court, campaign) as reader:
        return posts(bulletin_of(reader, subject, number), to, home_of(court, campaign, reached_at))
