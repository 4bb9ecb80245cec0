"""A moderator's word to the whole campaign."""

import re

from domain.core.actions import Action, action
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import Text
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.moderation.spoilers import without_spoilers


@record("announcement", listed_as="announcements", lasting=True)
class Announcement(Record, frozen=True):
    """A moderator's message to the whole campaign."""

    year: int
    text: str
    moderator: int | None


@fact("announced")
class Announced(Fact, frozen=True):
    LASTING = True

    id: int
    text: str
    moderator: int | None = None

    def apply(self, state: State) -> None:
        state[Announcement].put(Announcement(self.id, state.year, self.text, self.moderator))

    def tell(self) -> Telling:
        speaker = Mention("member", self.moderator) if self.moderator else "The host"
        # A line of the chronicle is plain text, where Markdown's bold would show as stars, and a spoiler would show.
        words = re.sub(r"\*\*(\S[^*]*)\*\*", r"\1", " ".join(without_spoilers(self.text).split()))
        return (speaker, f" announced: “{words}”")


@action("announce", "moderator")
class Announce(Action):
    """Tell everyone something. It opens the front page this year and next, and goes to every member and the channel."""

    text: Text
    """Up to 4,000 characters. The front page shows it as Markdown."""

    def replayed(self) -> None:
        return None

    def decide(self, scene: Scene) -> None:
        scene.record(Announced(scene.state[Announcement].next_id, self.text, scene.actor.person))


@fact("announcement_withdrawn")
class AnnouncementWithdrawn(Fact, frozen=True):
    id: int

    def apply(self, state: State) -> None:
        state[Announcement].remove(self.id)


def withdrawal(state: State, announce: Announce) -> Fact:
    return AnnouncementWithdrawn(state[Announcement].where("text", announce.text)[-1].id)
