"""Words that no reader is shown. The log cannot change, so they stay in it, and readers mask them."""

from typing import Annotated

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, fact
from domain.core.fields import Line, Ref
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State

MASK = "[hidden]"
MAX_HIDINGS = 500


@record("hiding", listed_as="hidings", lasting=True)
class Hiding(Record, frozen=True):
    """A moderator's order to hide some words wherever they appear."""

    PLURAL = "orders to hide words"

    year: int
    # Masked for readers like any other text.
    text: str
    reason: str


@fact("text_hidden")
class TextHidden(Fact, frozen=True):
    LASTING = True

    id: int
    text: str
    reason: str

    def apply(self, state: State) -> None:
        state[Hiding].put(Hiding(self.id, state.year, self.text, self.reason))


@fact("text_shown")
class TextShown(Fact, frozen=True):
    LASTING = True

    id: int

    def apply(self, state: State) -> None:
        state[Hiding].remove(self.id)


@action("hide_text", "moderator", label="Hide words")
class HideText(Ruling):
    """Mask some words wherever they appear, in all years. Visitors and spectators then cannot download the log.

    Give at least three letters or digits. Punctuation and line breaks between the words make no difference, so they are
    also found in a link's address, and that link stops working. A campaign can hide 500 texts. No correction or
    take-back shows them again.

    An export that has `[hidden]` in a name or id can still be imported into the same campaign. If a row cannot be
    matched, type the real words there.
    """

    text: Line
    """The words as they appear, in any case. Only whole words match. The ruling does not repeat them."""

    def check(self, state: State, actor: Actor) -> None:
        folded, hidings = self.text.casefold(), state[Hiding]
        # One ideograph can be a word.
        enough = sum(map(str.isalnum, folded)) >= 3 or not folded.isascii()
        require(enough, "too_short", "Give at least three letters or digits.", "text")
        hidden = folded.strip("[]") == MASK.strip("[]") or any(h.text.casefold() == folded for h in hidings)
        require(not hidden, "already_hidden", "That is hidden already.", "text")
        require(len(hidings) < MAX_HIDINGS, "too_many", f"A campaign can hide at most {MAX_HIDINGS} texts.")

    def replayed(self) -> None:
        return None

    def decide(self, scene: Scene) -> None:
        scene.record(TextHidden(scene.state[Hiding].next_id, self.text, self.reason))


@action("show_text", "moderator", label="Show hidden words")
class ShowText(Ruling):
    """Show again some words that were hidden."""

    hiding: Annotated[int, Ref(Hiding.KIND)]

    def replayed(self) -> None:
        return None

    def decide(self, scene: Scene) -> None:
        scene.record(TextShown(self.hiding))
