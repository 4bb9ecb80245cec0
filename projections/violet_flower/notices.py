"""Violet Flower's heroes, and their turns to fight."""

from collections.abc import Iterator

from domain.core.facts import Mention
from domain.dynasty.people import Character
from domain.violet_flower.control import player_of
from domain.violet_flower.encounter.field import Encounter
from domain.violet_flower.fighters import Hero
from projections.reading.notice import Answer, Notice, see, take
from projections.reading.reader import Reader
from projections.violet_flower.encounters import EncounterQuery, TrackedBand, Tracker, encounters


def _asked_of(fight: Tracker, band: TrackedBand) -> tuple[Answer, ...]:
    if fight.step == "shields" and band.blows:
        blow = take("Take the blow", "answer_blows", band=band.id, sacrifice=False)
        return blow, take("Give up the shield", "answer_blows", band=band.id, sacrifice=True)
    if fight.step == "morale" and band.shaken:
        return (take("Test morale", "roll_morale", band=band.id),)
    if fight.step == "orders" and band.awaited:
        return take("Attack", "order_attack", band=band.id), take("Hold", "order_hold", band=band.id)
    return ()


def _commander(reader: Reader, band: TrackedBand) -> int | None:
    """The player who can give a band its orders. With None, it waits for a moderator."""
    hero = reader.get(Hero, band.hero)
    person = reader.get(Character, hero.character) if hero else None
    return player_of(hero, person) if hero and not (person and person.captor) else None


def turns_to_fight(reader: Reader) -> Iterator[Notice]:
    for fight in encounters(reader, EncounterQuery(ended=False)):
        tracker, about = see("Open the tracker", f"/encounters/{fight.id}"), Mention(Encounter.KIND, fight.id)
        for band in fight.bands:
            if _commander(reader, band) and (answers := _asked_of(fight, band)):
                text = f"{fight.name}, round {fight.round}, is waiting for {fight.waiting_for}."
                key = f"band {band.id}, round {fight.round}, {fight.turn}, {fight.step}"
                yield Notice(text, (*answers, tracker), (_commander(reader, band),), about, key)


def fights_that_wait(reader: Reader) -> Iterator[Notice]:
    for fight in encounters(reader, EncounterQuery(ended=False)):
        asked = (band for band in fight.bands if band.blows or band.shaken or band.awaited)
        if any(_commander(reader, band) is None for band in asked) or fight.step not in ("shields", "morale", "orders"):
            text = f"{fight.name} is waiting for {fight.waiting_for}."
            yield Notice(text, (see("Open the tracker", f"/encounters/{fight.id}"),))


def own_heroes(reader: Reader) -> Iterator[Mention]:
    heroes = reader.all(Hero)
    people = reader.many(Character, (hero.character for hero in heroes))
    own = (hero for hero in heroes if player_of(hero, people.get(hero.character or 0)) == reader.viewer.member)
    return (Mention(Hero.KIND, hero.id) for hero in own)
