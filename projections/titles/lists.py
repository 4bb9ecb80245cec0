"""Titles, their holders and heirs, and the oaths of houses."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from msgspec import structs

from domain.core.fields import CharacterId, DynastyId
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.regnal_numbers import regnal_names
from domain.titles.fealty import Fealty, binding
from domain.titles.heirs import title_heirs
from domain.titles.lands import Appanage
from domain.titles.passing import level_of
from domain.titles.titles import Tenure, Title, TitleId, in_order
from projections import tables
from projections.dynasty.houses import heirs_of
from projections.dynasty.people import Person, RecordedKin, described
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader


class TitleView(Title, frozen=True):
    """Its name is worded for its holder, and both of its forms are filled in."""

    # With their regnal number.
    holder_name: str | None = None
    holder_dynasty: int | None = None
    since: int | None = None
    under_name: str | None = None
    territories: tuple[int, ...] = ()


class Holder(Tenure, frozen=True):
    title_name: str = ""
    # With their regnal number.
    holder_name: str = ""


class Oath(Fealty, frozen=True):
    dynasty_name: str = ""
    # Of the title or the house.
    liege_name: str = ""
    # Who receives what it promises, if anyone does.
    lord: int | None = None
    lord_name: str | None = None
    # False while either house is extinct, or while the house ranks above its own liege.
    binds: bool = True


def _holders(reader: Reader, titles: list[Title]) -> list[Holder]:
    tenures: defaultdict[int, list[Tenure]] = defaultdict(list)
    for tenure in in_order(reader.owned(Tenure, *(title.id for title in titles))):
        tenures[tenure.title_id].append(tenure)
    people = reader.many(Character, (tenure.holder for own in tenures.values() for tenure in own))
    found = []
    for title in titles:
        own = tenures[title.id]
        names = regnal_names((people[tenure.holder], tenure.number) for tenure in own)
        found += [
            Holder(**structs.asdict(t), title_name=title.worded_for(people[t.holder].sex), holder_name=names[t.holder])
            for t in own
        ]
    return found


def worded(reader: Reader, titles: Collection[Title]) -> dict[int, str]:
    """By id, each title's name as its holder bears it."""
    sexes = {id: person.sex for id, person in reader.many(Character, (title.holder for title in titles)).items()}
    return {title.id: title.worded_for(sexes.get(title.holder or 0)) for title in titles}


def by_rank(reader: Reader, titles: list[Title]) -> list[Title]:
    return sorted(titles, key=lambda title: (title.abolished is not None, level_of(reader.rules, title.rank), title.id))


def viewed(reader: Reader, titles: list[Title]) -> list[TitleView]:
    present = {holder.id: holder for holder in _holders(reader, titles)}
    superiors, lands = reader.many(Title, (title.under for title in titles)), defaultdict[int, list[int]](list)
    for carried in reader.owned(Appanage, *(title.id for title in titles)):
        lands[carried.title_id].append(carried.territory)
    names = worded(reader, [*titles, *superiors.values()])

    def view(title: Title) -> TitleView:
        holder = present.get(title.tenure or 0)
        _, male, female = title.forms
        return TitleView(
            **structs.asdict(structs.replace(title, name=names[title.id], male_form=male, female_form=female)),
            holder_name=holder.holder_name if holder else None,
            holder_dynasty=reader.one(Character, holder.holder).dynasty if holder else None,
            since=holder.began if holder else None,
            under_name=names[title.under] if title.under else None,
            territories=tuple(lands[title.id]),
        )

    return list(map(view, titles))


class TitleQuery(Query):
    id: Id | None = None
    holder: CharacterId | None = None
    dynasty: DynastyId | None = None
    """Those that its members hold, or that wait on its seat."""
    under: TitleId | None = None


def titles(reader: Reader, query: TitleQuery) -> list[TitleView]:
    """Titles and offices, from the highest rank down."""
    found = reader.owned(Title, query.holder) if query.holder else reader.all(Title)
    found = [title for title in found if query.id in (None, title.id) and query.under in (None, title.under)]
    if query.dynasty:
        houses = {id: holder.dynasty for id, holder in reader.many(Character, (t.holder for t in found)).items()}
        found = [title for title in found if query.dynasty in (title.dynasty, houses.get(title.holder or 0))]
    return viewed(reader, query.slice(by_rank(reader, found)))


class HolderQuery(Query):
    title: TitleId | None = None
    character: CharacterId | None = None


def title_holders(reader: Reader, query: HolderQuery) -> list[Holder]:
    """Everyone who has held a title, in order, with how each came to it and left it."""
    found = [reader.one(Title, query.title)] if query.title else reader.all(Title)
    if query.character:
        held = {tenure.title_id for tenure in reader.all(Tenure) if tenure.holder == query.character}
        found = [title for title in found if title.id in held]
    return query.slice(
        each for each in _holders(reader, by_rank(reader, found)) if query.character in (None, each.holder)
    )


def heirs_to(reader: Reader, title: Title) -> Iterator[Character]:
    if title.dynasty:
        yield from heirs_of(reader, reader.one(Dynasty, title.dynasty))
    elif title.passes == "law" and (holder := reader.get(Character, title.holder)):
        by_age = title.law == "seniority" and holder.dynasty
        housemates = reader.all(Character, tables.characters.c.living_in == holder.dynasty) if by_age else []
        yield from title_heirs(RecordedKin(reader), title.law, in_order(reader.owned(Tenure, title.id)), housemates)


class TitleHeirQuery(Query):
    title: TitleId


def title_succession(reader: Reader, query: TitleHeirQuery) -> list[Person]:
    """Who would follow the holder of a title, in order."""
    return described(reader, query.slice(heirs_to(reader, reader.one(Title, query.title))))


class OathQuery(Query):
    dynasty: DynastyId | None = None
    title: TitleId | None = None
    liege: DynastyId | None = None


def fealty(reader: Reader, query: OathQuery) -> list[Oath]:
    """The oath of each house that has sworn one."""
    oaths = reader.all(Fealty)
    houses = reader.many(Dynasty, (id for oath in oaths for id in (oath.id, oath.liege)))
    crowns = reader.many(Title, (oath.title_id for oath in oaths))
    people = reader.many(Character, [*(t.holder for t in crowns.values()), *(h.head for h in houses.values())])
    in_force = binding(oaths, houses, {id: people[title.holder] for id, title in crowns.items() if title.holder})
    names = worded(reader, crowns.values())

    def view(oath: Fealty) -> Oath:
        liege = houses.get(oath.liege or 0)
        name = f"{reader.rules.words.reword('House')} {liege.name}" if liege else names[oath.to.id]
        lord = liege.head if liege else crowns[oath.to.id].holder
        return Oath(
            **structs.asdict(oath),
            dynasty_name=houses[oath.id].name,
            liege_name=name,
            lord=lord,
            lord_name=people[lord].name if lord else None,
            binds=oath.id in in_force,
        )

    wanted = (
        oath
        for oath in oaths
        if query.dynasty in (None, oath.id)
        and query.title in (None, oath.title_id)
        and query.liege in (None, oath.liege)
    )
    return list(map(view, query.slice(wanted)))
