"""Slash commands that look up people and houses."""

from itertools import islice

from msgspec.structs import replace

from domain.core.fields import CharacterId, DynastyId, Form, Year
from domain.core.refusals import Refused
from domain.core.words import Words
from domain.dynasty.laws import LAWS, eldest_first
from domain.dynasty.people import Character, Dynasty
from domain.realm.treasury import Treasury
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message, clipped
from integrations.dynasty.tree_picture import tree_picture
from integrations.posts.bulletins import Bulletin, PostItem
from projections.dynasty.houses import heirs_of, summarised
from projections.dynasty.people import children_of, described
from projections.dynasty.players import houses_of
from projections.reading.chronicle import ChronicleQuery, chronicle
from projections.reading.names import lifespan
from projections.reading.reader import Reader

SHOWN = 15


class Who(Form):
    character: CharacterId


class OfHouse(Form):
    dynasty: DynastyId | None = None
    """By default your own."""


class History(Form):
    character: CharacterId | None = None
    """For a life story."""
    dynasty: DynastyId | None = None
    """For a house's history. With neither, it is the whole chronicle."""
    year: Year | None = None
    """Only this year's."""


def house_meant(context: CommandContext, reader: Reader, asked: OfHouse) -> Dynasty:
    if asked.dynasty:
        return reader.one(Dynasty, asked.dynasty)
    for own in houses_of(reader, context.viewer.member or 0):
        return own
    raise Refused("no_house", "You play no house, so name one.")


def _listed(label: str, people: list[Character], words: Words) -> str:
    named = ", ".join(f"{person.name} ({lifespan(person, words)})" for person in people[:SHOWN])
    return f"{label}: {named}{f', and {len(people) - SHOWN} more' if len(people) > SHOWN else ''}" if people else ""


@command("who", subject="dynasty")
def who(context: CommandContext, asked: Who) -> Message:
    """A character's age, house, family and skills."""
    with context.reading() as reader:
        (person,) = described(reader, [reader.one(Character, asked.character)])
        house, purse = reader.get(Dynasty, person.dynasty), reader.get(Treasury, person.id)
        captor = reader.get(Character, person.captor)
        words = reader.rules.words
        reword = words.reword
        facts = [
            f"Aged {person.age}" if person.alive and person.age is not None else "",
            "" if person.alive else f"Died {person.how_died}",
            f"{reword('Head of House' if house.head == person.id else 'Of House')} {house.name}" if house else "",
            f"Played by {person.player_name}" if person.player_name else "",
            f"The captive of {captor.name}" if captor else "",
            _listed("Parents", list(reader.many(Character, person.parents).values()), words),
            _listed("Married to", list(reader.many(Character, person.spouses).values()), words),
            _listed("Children", eldest_first(children_of(reader, [person.id])), words),
            ", ".join(f"{reader.rules.skill_name(skill)} {n}" for skill, n in person.skills.items() if n),
            f"Purse: {reader.rules.words.money(purse.balance)}"
            if purse and "realm" not in reader.rules.subjects_off
            else "",
        ]
    items = [PostItem(fact) for fact in facts if fact]
    title = f"{person.name} ({lifespan(person, words)})"
    return context.telling(Bulletin(title, f"characters/{person.id}", [], items))


@command("house", subject="dynasty", slow=True)
def house(context: CommandContext, asked: OfHouse) -> Message:
    """A house, with its family tree."""
    with context.reading() as reader:
        found = house_meant(context, reader, asked)
        (house,), heir = summarised(reader, [found]), next(heirs_of(reader, found), None)
        facts = [
            f"{reader.rules.words.reword('Head')}: {house.head_name}" if house.head_name else f"It is {house.seat}",
            f"Heir: {heir.name}" if heir else "",
            f"{house.living:,} living",
            "" if "realm" in reader.rules.subjects_off else f"{reader.rules.words.money(house.treasury)} in its purses",
            f"Played by {house.player_name or 'nobody'}",
        ]
        words = reader.rules.words
        title, picture = (
            f"{words.reword('House')} {house.name}, {words.year(reader.present)}",
            tree_picture(reader, found),
        )
    told = context.telling(Bulletin(title, f"dynasties/{house.id}", [], [PostItem(fact) for fact in facts if fact]))
    return replace(told, picture=picture, caption=clipped(f"The family tree of {title}", 200))


@command("succession", subject="dynasty")
def succession(context: CommandContext, asked: OfHouse) -> Message:
    """Who would follow the head of a house, in order."""
    with context.reading() as reader:
        house = house_meant(context, reader, asked)
        words = reader.rules.words
        reword = words.reword
        heirs, head = list(islice(heirs_of(reader, house), SHOWN)), reader.get(Character, house.head)
    lead = [f"{head.name} is its {reword('head')}." if head else f"It is {house.seat}.", reword(LAWS[house.law])]
    items = [PostItem(f"({place}) {heir.name}, {lifespan(heir, words)}") for place, heir in enumerate(heirs, 1)]
    title = f"{reword('The succession of House')} {house.name}"
    return context.telling(Bulletin(title, f"dynasties/{house.id}", lead, items or [PostItem("Nobody is in line.")]))


@command("history")
def history(context: CommandContext, asked: History) -> Message:
    """The latest of the chronicle, a life story or a house's history."""
    with context.reading() as reader:
        query = ChronicleQuery(**asked.model_dump(), descending=True, limit=2 * SHOWN)
        lines = [line for line in chronicle(reader, query) if not line.struck][:SHOWN]
        if asked.character:
            title, page = reader.one(Character, asked.character).name, f"characters/{asked.character}"
        elif asked.dynasty:
            name = reader.one(Dynasty, asked.dynasty).name
            title, page = f"{reader.rules.words.reword('House')} {name}", f"dynasties/{asked.dynasty}"
        else:
            title, page = reader.name, "chronicle"
        year = reader.rules.words.year
    items = [
        PostItem(f"{year(line.year)}: {'Secret: ' if line.secret else ''}{line.text}", line.roll) for line in lines
    ]
    return context.telling(
        Bulletin(f"{title}: the latest first", page, [] if items else ["Nothing is recorded."], items)
    )


SUBJECT = (who, house, succession, history)
