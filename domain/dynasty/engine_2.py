"""Who played what up to engine 2, when a house followed its head and any parent could be its regent."""

from domain.core.records import Records
from domain.dynasty.people import Character, Dynasty


def player_for(records: Records, id: int, matter: str) -> int | None:
    if matter == "house":
        dynasty = records.get(Dynasty, id)
        head = records.get(Character, dynasty.head) if dynasty else None
        return (head and head.player) or (dynasty.player if dynasty else None)
    person = records.get(Character, id)
    assert person
    dynasty = records.get(Dynasty, person.dynasty)
    if matter == "estate":
        regent = records.get(Character, dynasty.regent) if dynasty and dynasty.head == id else None
        return (regent and regent.player) or person.player
    if matter == "person" or person.player:
        return person.player
    parents = [parent.player for each in person.parents if (parent := records.get(Character, each)) and parent.alive]
    return next(filter(None, (player_for(records, dynasty.id, "house") if dynasty else None, *parents)), None)
