"""The picture under the atlas."""

from application.application import Application, Outcome
from application.pictures.uploads import act_with_picture
from domain.core.actors import HOST, Actor
from domain.geography.places import SetMapPicture


def set_map_picture(application: Application, campaign: str, upload: bytes, actor: Actor = HOST) -> Outcome:
    return application.outcome(
        campaign, act_with_picture(application, campaign, SetMapPicture.NAME, {}, upload, actor), actor
    )
