"""What an audit reports."""

from typing import Literal

from msgspec import Struct

MAX_DIFFERENCES = 100

Verdict = Literal["verified", "sealed", "ruled", "failed"]

VERDICTS: dict[Verdict, str] = {
    "verified": "Verified: deciding it again gives the same dice, modifiers and outcome.",
    "sealed": "Dice verified, with the workings sealed.",
    "ruled": "Ruled by a moderator.",
    "failed": "Failed: the record differs from the replay.",
}


class Note(Struct, frozen=True):
    event: int
    year: int | None
    text: str


class Fault(Exception):
    def __init__(self, event: int, text: str) -> None:
        super().__init__(text)
        self.event = event


class Audit(Struct):
    ok: bool = True
    events: int = 0
    actions: int = 0
    draws: int = 0
    dice: int = 0
    # Dice that could not be checked when they were met, because their draw's secret was sealed.
    blind_dice: int = 0
    # What this copy of the log lacks and nobody has unsealed: sealed parts, and among them draws' secrets.
    withheld: int = 0
    blind_draws: int = 0
    checkpoint: str = ""
    # How many actions had each verdict. A quick check gives none.
    verdicts: dict[Verdict, int] = {}
    rulings: list[Note] = []
    # The points where dice could have been rerolled.
    epochs: list[Note] = []
    cancellations: list[Note] = []
    voids: list[Note] = []
    # Actions dated before the one that they follow, and beacon rounds that the log shows to have been out already.
    backdated: list[Note] = []
    # Events whose generated prose is not today's. Their substance was checked, and their words were not.
    reworded: int = 0
    # The first hundred actions that come out otherwise when they are decided again.
    differences: list[Note] = []
    # Where the chain, a die or the checkpoint fails. The audit stops there.
    damage: Note | None = None
    # The first problem found, whether a difference or damage.
    failure: Note | None = None

    @property
    def on_trust(self) -> str:
        """How much the audit had to take the host's word for. It completes "Taken on trust: ..."."""
        if not self.verdicts:
            actions = "every action's decision"
        elif sealed := self.verdicts.get("sealed"):
            actions = f"the sealed side of {sealed:,} of {self.actions:,} actions"
        else:
            return "nothing"
        counts = ((self.withheld, "sealed part"), (self.blind_draws, "blind draw"))
        unseen = " and ".join(f"{count:,} {noun}{'s' if count > 1 else ''}" for count, noun in counts if count)
        return f"{actions}, with {unseen} unseen" if unseen else actions
