"""A player's own line in the chronicle, for what happened in a thread and in no roll."""

from domain.core.actions import action
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import Line, Link
from domain.core.limits import yearly
from domain.core.scene import Scene
from domain.lore.profiles import AboutOnesOwn
from domain.moderation.spoilers import without_spoilers


@fact("history_added")
class HistoryAdded(Fact, frozen=True):
    CITES_A_THREAD = True

    of: Mention
    text: str
    thread: str | None = None

    def tell(self) -> Telling:
        """The entry is shown in quotation marks, so that it is not mistaken for something that the rules decided."""
        text = without_spoilers(self.text)
        return ("It is told of ", self.of, f": “{text}”", *((" ", self.thread) if self.thread else ()))


@action("add_history", "player", label="Add to the history")
class AddHistory(AboutOnesOwn):
    """Add an entry to the history of your character or house, under this year."""

    LIMITS = (yearly(500, "history entries", "add_history"),)

    text: Line
    """What happened, in up to 500 characters."""
    thread: Link | None = None
    """A link to where it was played."""

    def decide(self, scene: Scene) -> None:
        scene.record(HistoryAdded(self.about, self.text, self.thread or self.post))
