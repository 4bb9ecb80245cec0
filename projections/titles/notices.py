"""Vacant titles, and news of the titles and houses that a member's house is sworn to."""

from collections.abc import Iterator

from domain.core.facts import Mention
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.succession import Reign
from domain.titles.fealty import Fealty
from domain.titles.titles import Tenure, Title, title
from projections.reading.lookups import played_by
from projections.reading.namesakes import called
from projections.reading.notice import Notice, see
from projections.reading.reader import Reader
from projections.reading.subjects import Watch, life_of

# The lines about a house that are news to the houses which are sworn to it.
OF_A_LIEGE_HOUSE = (
    "fealty_ended",
    "fealty_renounced",
    "fealty_sworn",
    "head_seated",
    "house_extinct",
    "regency_changed",
    "seat_vacated",
)


def _vacancies(reader: Reader) -> Iterator[tuple[Title, Character | None]]:
    """The titles that fell vacant in play, each with whoever may fill it.

    Titles that wait for a house's new head are left out.
    """
    titles = {held.id: held for held in reader.all(Title)}
    vacant = [held for held in titles.values() if not held.holder and held.abolished is None]
    once_held = {t.title_id for t in reader.owned(Tenure, *(held.id for held in vacant)) if not t.of_old}
    for held in vacant:
        house = reader.get(Dynasty, held.dynasty)
        if held.id in once_held and not (house and house.seat != "extinct"):
            yield held, reader.get(Character, titles[held.under].holder) if held.under else None


def titles_in_gift(reader: Reader) -> Iterator[Notice]:
    for held, lord in _vacancies(reader):
        if lord and lord.player:
            text = f"The title of {held.name} is vacant, and is {called(reader, lord.id)}'s to give."
            answer = see("Appoint someone", f"/do/appoint_to_title?title={held.id}")
            yield Notice(text, (answer,), (lord.player,), title(held.id), f"vacant title {held.id}")


def vacant_titles(reader: Reader) -> Iterator[Notice]:
    for held, lord in _vacancies(reader):
        if not (lord and lord.player):
            answer = see("Confer or abolish it", f"/titles/{held.id}")
            yield Notice(f"The title of {held.name} is vacant.", (answer,), key=f"vacant title {held.id}")


def _liege_of(reader: Reader, oath: Fealty) -> Iterator[Mention | Watch]:
    if oath.title_id:
        yield oath.to
        lords = [reader.one(Title, oath.title_id).holder]
    else:
        yield Watch(oath.to, OF_A_LIEGE_HOUSE)
        # While the seat is empty, this is the last who held it.
        lords = [reign.ruler for reign in reader.owned(Reign, oath.to.id)[-1:]]
    yield from map(life_of, filter(None, lords))


def own_titles_and_lieges(reader: Reader) -> Iterator[Mention | Watch]:
    """A king hears of each oath to the crown, and a sworn house hears when its liege dies or changes."""
    own = played_by(reader, reader.viewer.member)
    yield from (title(held.id) for held in reader.owned(Title, *(person.id for person in own)))
    for oath in reader.many(Fealty, (person.dynasty for person in own)).values():
        yield from _liege_of(reader, oath)
