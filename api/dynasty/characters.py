"""A character's sheet, kin and life story."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.campaign.forecasts import risks_of
from domain.dynasty.control import Party, plays
from domain.dynasty.laws import eldest_first
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, Dynasty, who
from projections.dynasty.people import children_of, described
from projections.lore.profiles import profile_of
from projections.reading import lookups
from projections.reading.lookups import speaks_for
from projections.reading.on_behalf import entered_for_others
from projections.reading.reader import Reader

router = PageRouter()

ROLLS_SHOWN = 6


def _kin(reader: Reader, person: Character) -> dict[str, list[Character]]:
    def found(*ids: int | None) -> list[Character]:
        return list(reader.many(Character, ids).values())

    partners = [marriage.other(person.id) for marriage in reader.many(Marriage, person.marriages).values()]
    siblings = [child for child in children_of(reader, person.parents) if child.id != person.id]
    return {
        "Father": found(person.father),
        "Mother": found(person.mother),
        "Adopted by": found(person.adopter),
        "Married to": found(*person.spouses),
        "Once married to": found(*set(partners) - set(person.spouses)),
        "Named heir": found(person.heir),
        "Children": eldest_first(children_of(reader, [person.id])),
        "Siblings": eldest_first(siblings),
        "Captive of": found(person.captor),
    }


def _marks(person: Character) -> list[str]:
    marks = {
        "Born outside marriage": not person.legitimate,
        "Barren": person.barren,
        "Born with a defect": person.defect,
        "Exempt from rolls": person.exempt,
        "Captive": person.captor is not None,
        "Awaiting approval": not person.approved,
        "No birth year, so no rolls": person.alive and person.born is None,
    }
    return [mark for mark, holds in marks.items() if holds]


def _speaks_for(context: PageContext, person: Character, house: Dynasty | None) -> bool:
    """Whether the visitor should be offered the page that edits this character's biography."""
    for_the_dead = house and not person.alive and speaks_for(context.reader, Party(house.id, "house"))
    return bool(for_the_dead) or speaks_for(context.reader, Party(person.id))


@router.page("/characters/{id:number}")
def character(context: PageContext, id: int) -> Response:
    reader = context.reader
    (person,) = described(reader, [reader.one(Character, id)])
    story, more = context.paged("chronicle", 100, character=id, until=reader.year)
    rolls = context.listed("rolls", character=id, until=reader.year, descending=True, limit=ROLLS_SHOWN)
    house, told = reader.get(Dynasty, person.dynasty), {line.played_in for line in story}
    for_others = {taken.id: taken for taken in entered_for_others(reader, who(id), told)}
    return context.render(
        "dynasty/character.html",
        person=person,
        house=house,
        profile=profile_of(reader, Character.KIND, id),
        speaks_for=_speaks_for(context, person, house),
        for_others=for_others,
        untold=[taken for taken in for_others.values() if taken.id not in told],
        marks=_marks(person),
        kin=_kin(reader, person),
        story=story,
        more=more,
        rolls=rolls,
        risks=risks_of(reader, person),
        first_year=lookups.first_year(reader, Character, id),
        own=plays(context.viewer, person),
    )


@router.page("/characters/{id:number}/ancestors")
def ancestors(context: PageContext, id: int) -> Response:
    person = context.reader.one(Character, id)
    found, more = context.paged("ancestors", 500, character=id)
    return context.render("dynasty/ancestors.html", person=person, ancestors=found, more=more)
