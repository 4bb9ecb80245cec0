"""Disputes that wait for a ruling, and the rulings on them."""

from collections.abc import Iterator

from domain.core.facts import Mention
from domain.disputes.filing import Dispute
from domain.dynasty.people import Character
from projections.reading.notice import Notice, see, take
from projections.reading.reader import Reader


def open_disputes(reader: Reader) -> Iterator[Notice]:
    for raised in reader.all(Dispute):
        if raised.remedy is None:
            answers = (
                see("Rule on it", f"/disputes/{raised.id}"),
                take("Let it stand", "uphold_roll", dispute=raised.id),
            )
            yield Notice(
                f"{raised.title.capitalize()} is disputed: “{raised.complaint}”", answers, key=f"dispute {raised.id}"
            )


def own_disputes(reader: Reader) -> Iterator[Mention]:
    """The disputes that the reader raised, and those about their characters' rolls."""
    disputes = reader.all(Dispute)
    rollers = reader.many(Character, (raised.character for raised in disputes))
    for raised in disputes:
        roller = rollers.get(raised.character or 0)
        if reader.viewer.member in (raised.by, roller and roller.player):
            yield Mention(Dispute.KIND, raised.id)
