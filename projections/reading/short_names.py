"""How much of a name a run of lines needs, given what its reader already knows."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from msgspec import structs

from domain.core.words import Words as GameWords
from domain.dynasty.people import Character, Dynasty
from projections.reading.chronicle import Line, Words
from projections.reading.namesakes import NO_HOUSE


def _renamed(lines: list[Line], name: Callable[[Words], str]) -> list[Line]:
    def renamed(line: Line) -> Line:
        words = [structs.replace(w, text=name(w)) if w.kind == Character.KIND else w for w in line.words]
        return structs.replace(line, words=words, text="".join(word.text for word in words))

    return list(map(renamed, lines))


def _shared(lines: list[Line]) -> set[int | None]:
    """Those who have a namesake in these very lines."""
    called = defaultdict(set)
    for word in (word for line in lines for word in line.words if word.kind == Character.KIND):
        called[word.text.partition(" (")[0]].add(word.id)
    return {id for ids in called.values() if len(ids) > 1 for id in ids}


def at_home(lines: list[Line], house: str, own: GameWords, alone: bool = False) -> list[Line]:
    """Under a house's heading, its people go without its name. Lines that stand `alone` need no birth years either."""
    shared, houseless = _shared(lines), own.reword(NO_HOUSE)
    in_full = {word.text for line in lines for word in line.words}

    def name(word: Words) -> str:
        for known in () if word.id in shared else (houseless, *([house] if alone else [])):
            bare, found, rest = word.text.rpartition(f" ({known}")
            if found and rest[:1] in (")", ","):
                return bare
        # A birth year tells an in-law apart, unless a namesake of the house has the same.
        if f" ({houseless}, " in word.text and word.text.replace(f" ({houseless}, ", f" ({house}, ") not in in_full:
            return word.text.replace(f" ({houseless}, ", " (")
        return word.text.removesuffix(f" ({house})").replace(f" ({house}, ", " (")

    return _renamed(lines, name)


def introduced(story: list[Line], people: Mapping[int, Character], houses: Mapping[int, Dynasty]) -> list[Line]:
    """A headline has no heading, so it gives each person's house, unless it names that house. It does so once."""
    named = {word.id for line in story for word in line.words if word.kind == Dynasty.KIND}
    shared, met = _shared(story), set()

    def name(word: Words) -> str:
        person = people.get(word.id or 0)
        if person is None or person.id in shared:
            return word.text
        if person.id in met:
            return person.name
        met.add(person.id)
        if not (house := houses.get(person.dynasty or 0)):
            return word.text
        with_house = f"{person.name} ({house.name})"
        if word.text not in (person.name, with_house):
            return word.text
        return person.name if person.dynasty in named else with_house

    return _renamed(story, name)
