"""A year's news as a reader wants it: what matters most, and then the rest by house."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct, structs

from domain.core.fields import MAX_ID
from domain.core.years import MonthBegan
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.succession import Reign
from projections.name_keys import name_key
from projections.reading.chronicle import ChronicleQuery, Line, chronicle, lines_of_types
from projections.reading.reader import Reader, shared
from projections.reading.short_names import at_home, introduced
from projections.reading.subjects import combined

MAX_STORIES = 7
HEADLINES, ELSEWHERE = "Headlines", "Elsewhere"

# The weights of the lines whose importance depends on whom they are about.
MURDER, RULERS_DEATH, MAINS_DEATH, ALLIANCE, HEADS_CHILD = 95, 60, 50, 35, 10
# Added for a house that someone plays.
PLAYED = 8


class NewsItem(Line, frozen=True):
    # "Headlines", a house, or "Elsewhere".
    section: str = ""
    dynasty: int | None = None
    # Book-keeping, which the page folds away.
    lesser: bool = False


class Section(Struct, frozen=True):
    title: str
    dynasty: int | None
    lines: list[Line]
    lesser: list[Line] = []


class Digest(Struct, frozen=True):
    # Each is the weighty lines about one house, in the order that they happened. The weightiest comes first.
    stories: list[list[Line]]
    # Played houses first. Then what concerns no house, and last the houses with only lesser news.
    houses: list[Section]
    # What rulings have undone.
    struck: list[Line]

    def __len__(self) -> int:
        return sum(len(section.lines) + len(section.lesser) for section in self.sections)

    @property
    def sections(self) -> list[Section]:
        headlines = [line for story in self.stories for line in story]
        return [*([Section(HEADLINES, None, headlines)] if headlines else []), *self.houses]

    def first(self, count: int) -> list[Line]:
        return [line for section in self.sections for line in section.lines][:count]

    def cut_to(self, count: int) -> Iterator[NewsItem]:
        """In the order of reading. Lesser lines are the first to go."""
        spare = count - sum(len(section.lines) for section in self.sections)
        for section in self.sections:
            lines = [*section.lines, *section.lesser[: max(spare, 0)]][:count]
            spare, count = spare - len(section.lesser), count - len(lines)
            for line in lines:
                lesser = line.type in combined().lesser
                yield NewsItem(**structs.asdict(line), section=section.title, dynasty=section.dynasty, lesser=lesser)


def _named(line: Line, kind: str) -> list[int]:
    return [word.id for word in line.words if word.kind == kind and word.id]


class _NewsSorter:
    def __init__(self, reader: Reader, lines: list[Line]) -> None:
        self.words = reader.rules.words
        self.people = reader.many(Character, (id for line in lines for id in _named(line, Character.KIND)))
        self.houses = {house.id: house for house in reader.all(Dynasty)}
        wed_in = [person for person in self.people.values() if person.dynasty is None and person.marriages]
        marriages = reader.many(Marriage, (person.marriages[-1] for person in wed_in))
        partners = {p.id: marriages[p.marriages[-1]].other(p.id) for p in wed_in if p.marriages[-1] in marriages}
        spouses = reader.many(Character, partners.values())
        self._married_into = {id: spouses[partner].dynasty for id, partner in partners.items() if partner in spouses}
        dead = {id: line for line in lines if line.type == "died" for id in _named(line, Character.KIND)[:1]}
        reigns = reader.owned(Reign, *{house for id in dead if (house := self._house_of(id))})
        self._rulers = {reign.ruler for reign in reigns if reign.ended == reader.year}
        endings = combined().reign_endings
        self._rulers |= {id for line in lines if line.type in endings for id in _named(line, Character.KIND)[-1:]}
        self._murdered = {
            id
            for line in lines
            if line.type in combined().killings
            for id in _named(line, Character.KIND)[-1:]
            if id in dead and dead[id].played_in == line.played_in
        }

    def _house_of(self, id: int) -> int | None:
        return self.people[id].dynasty if id in self.people else None

    def house(self, line: Line) -> int | None:
        """The house that it names, or else that of the first person who has one or married into one."""
        # A murder is the victim's news.
        people = _named(line, Character.KIND)[-1 if line.type in combined().killings else 0 :]
        found = (*_named(line, Dynasty.KIND), *map(self._house_of, people), *map(self._married_into.get, people))
        return next((id for id in found if id in self.houses), None)

    def weight(self, line: Line) -> int:
        people = [self.people[id] for id in _named(line, Character.KIND) if id in self.people]
        weight = combined().headlines.get(line.type, 0)
        if people and line.type in (*combined().killings, "died") and people[-1].id in self._murdered:
            weight = MURDER
        elif people and line.type == "died":
            weight = RULERS_DEATH if people[0].id in self._rulers else MAINS_DEATH * (people[0].role == "main")
        elif line.type == "married":
            weight = ALLIANCE * (len({person.dynasty for person in people} - {None}) == 2)
        elif line.type == "born" and people and people[0].alive:
            house = self.houses.get(self.house(line) or 0)
            weight = HEADS_CHILD * bool(house and house.player and house.head in [p.id for p in people[1:]])
        return weight and weight + PLAYED * self.is_played(self.house(line))

    def is_played(self, house: int | None) -> bool:
        return house in self.houses and self.houses[house].player is not None

    def section(self, house: int | None, lines: list[Line]) -> Section:
        name = self.houses[house].name if house else None
        lines = at_home(lines, name, self.words) if name else lines
        parts = ([line for line in lines if (line.type in combined().lesser) == lesser] for lesser in (False, True))
        return Section(f"{self.words.reword('House')} {name}" if name else ELSEWHERE, house, *parts)


@shared
def digest_of(reader: Reader, year: int, action: int | None = None) -> Digest:
    """Of the whole year, or of one action in it, such as its turn."""
    reader = reader.as_of(year)
    told = chronicle(reader, ChronicleQuery(action=action, year=None if action else year, limit=MAX_ID))
    return _digest(reader, told)


@shared
def weighty_news(reader: Reader) -> Digest:
    """The year's headlines, without reading the many lines that could never be among them."""
    subjects = combined()
    weighty = {*subjects.headlines, *subjects.follow_ups, *subjects.killings, *subjects.reign_endings}
    return _digest(reader, lines_of_types(reader, weighty | {"died", "married", "born"}))


def _digest(reader: Reader, told: list[Line]) -> Digest:
    # A month dates the other lines, and is no news itself.
    lines = [line for line in told if not line.struck and line.type != MonthBegan.TYPE]
    editor = _NewsSorter(reader, lines)
    placed = [(line, editor.house(line), editor.weight(line)) for line in lines]
    # A story is what happened to one house in one action, so that a death and the succession are read together.
    stories: defaultdict[tuple[int | None, int], list[tuple[Line, int]]] = defaultdict(list)
    for line, house, weight in placed:
        if weight or line.type in combined().follow_ups:
            alone = house is None or line.type in ("married", "born")
            stories[house, -line.event if alone else line.played_in].append((line, weight))
    weights = {key: max(weight for _, weight in story) for key, story in stories.items()}
    chosen = sorted((key for key in stories if weights[key]), key=lambda key: -weights[key])[:MAX_STORIES]
    used = {id(line) for key in chosen for line, _ in stories[key]}
    headlines = [introduced([line for line, _ in stories[key]], editor.people, editor.houses) for key in chosen]
    rest: defaultdict[int | None, list[Line]] = defaultdict(list)
    for line, house, _ in placed:
        if id(line) not in used:
            rest[house].append(line)
    sections = [editor.section(house, lines) for house, lines in rest.items()]
    sections.sort(key=lambda s: (not s.lines, s.dynasty is None, not editor.is_played(s.dynasty), name_key(s.title)))
    return Digest(headlines, sections, [line for line in told if line.struck])
