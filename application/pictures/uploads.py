"""Taking in a picture for an action, and giving it out again."""

from typing import Any, NamedTuple

from application.application import Application
from application.hidden_text import masking_refusals
from application.pictures.decoding import reencoded
from application.pictures.store import OUTLINES, PictureStore, keeping
from application.subjects import subjects
from domain.core.actions import Action
from domain.core.actors import HOST, Actor
from domain.core.refusals import Missing
from ledger.ledger import Receipt
from projections.moderation.pictures import removed_pictures


class Picture(NamedTuple):
    content: bytes
    media_type: str


def longest_side(action: str) -> int:
    return next(subject.picture_sizes[action] for subject in subjects() if action in subject.picture_sizes)


def act_with_picture(
    application: Application, campaign: str, name: str, input: dict[str, Any], upload: bytes, actor: Actor = HOST
) -> Receipt:
    """Nothing is decoded for one who lacks the right, and nothing is kept for an action that is refused."""
    action = application.prepare(campaign, name, input, actor)
    with masking_refusals(application, campaign), application.ledger.state(campaign) as state:
        action.admit(state, actor)
    with keeping(application, campaign, reencoded(upload, longest_side(name))) as digest:
        return application.act(campaign, name, input | {"picture": digest}, actor)


def require_held(application: Application, campaign: str, action: Any, actor: Actor) -> Action:
    if action.picture and action.picture not in PictureStore(application).picture_sizes(campaign):
        raise Missing("not_found", "This campaign holds no such picture.", "picture")
    held: Action = action
    return held


def picture_for(application: Application, campaign: str, digest: str, viewer: Actor = HOST) -> Picture:
    with application.read(campaign, viewer) as reader:
        shown = digest.isalnum() and digest not in removed_pictures(reader)
    content = PictureStore(application).picture(campaign, digest) if shown else None
    if not content or content.startswith(OUTLINES):
        raise Missing("not_found", "There is no such picture.")
    return Picture(content, "image/png" if content.startswith(b"\x89PNG") else "image/jpeg")


def due_for_deletion(application: Application, campaign: str) -> list[str]:
    if not (held := PictureStore(application).picture_sizes(campaign)):
        return []
    with application.read(campaign) as reader:
        return sorted(removed_pictures(reader) & held.keys())
