"""A player whose main character has died."""

from collections.abc import Iterator

from domain.dynasty.people import Character, who
from projections import tables
from projections.reading.namesakes import called
from projections.reading.notice import Notice, see
from projections.reading.reader import Reader

people = tables.characters.c


def bereaved(reader: Reader) -> Iterator[Notice]:
    mains = reader.all(Character, people.player.is_not(None), people.role == "main")
    playing = {main.player for main in mains if main.alive}
    latest = {main.player: main for main in sorted(mains, key=lambda main: (main.died or 0, main.id))}
    for player, dead in latest.items():
        if player not in playing:
            text = f"{called(reader, dead.id)} is dead, and their player has no main character."
            yield Notice(text, (see("Carry on", "/my-house"),), (player,), who(dead.id), f"bereaved {dead.id}")
