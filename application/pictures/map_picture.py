"""The picture under the atlas."""

from court.court import COMPLETERS, Court, Outcome
from court.pictures import LONGEST_SIDES, act_with_picture, require_held
from domain.core.actors import HOST, Actor
from domain.geography.places import SetMapPicture

LONGEST_SIDES[SetMapPicture.NAME] = 2_400
COMPLETERS[SetMapPicture.NAME] = require_held


def set_map_picture(court: Court, campaign: str, upload: bytes, actor: Actor = HOST) -> Outcome:
    return court.outcome(campaign, act_with_picture(court, campaign, SetMapPicture.NAME, {}, upload, actor), actor)
