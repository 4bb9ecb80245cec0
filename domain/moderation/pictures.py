"""A picture lives outside the log, which holds only its digest. So it can be removed for good."""

from typing import Annotated

from pydantic import StringConstraints

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, fact
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State

Digest = Annotated[str, StringConstraints(strip_whitespace=True, pattern="^[0-9a-f]{64}$")]


@record("removed_picture", listed_as="removed_pictures", lasting=True)
class RemovedPicture(Record, frozen=True):
    """A picture that a moderator has removed."""

    HISTORY_OR_RULES = True

    picture: str


@fact("picture_removed")
class PictureRemoved(Fact, frozen=True):
    LASTING = True

    id: int
    picture: str

    def apply(self, state: State) -> None:
        state[RemovedPicture].put(RemovedPicture(self.id, self.picture))


def require_not_removed(state: State, picture: str | None) -> None:
    removed = picture and state[RemovedPicture].where("picture", picture)
    require(not removed, "picture_removed", "A moderator has removed that picture. Choose another.", "picture")


@action("remove_picture", "moderator", label="Remove a picture")
class RemovePicture(Ruling):
    """Delete a picture from the server for good, for all years. The same file cannot be uploaded again."""

    picture: Digest
    """Its SHA-256, which ends its address."""

    def check(self, state: State, actor: Actor) -> None:
        require_not_removed(state, self.picture)

    def replayed(self) -> None:
        return None

    def decide(self, scene: Scene) -> None:
        scene.record(PictureRemoved(scene.state[RemovedPicture].next_id, self.picture))
