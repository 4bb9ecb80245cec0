"""The picture under the atlas."""

from application.application import COMPLETERS, Application, Outcome
from application.pictures.uploads import LONGEST_SIDES, act_with_picture, require_held
from domain.core.actors import HOST, Actor
from domain.geography.places import SetMapPicture

LONGEST_SIDES[SetMapPicture.NAME] = 2_400
COMPLETERS[SetMapPicture.NAME] = require_held


def set_map_picture(application: Application, campaign: str, upload: bytes, actor: Actor = HOST) -> Outcome:
    return application.outcome(
        campaign, act_with_picture(application, campaign, SetMapPicture.NAME, {}, upload, actor), actor
    )
