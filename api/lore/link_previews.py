"""What a shared link to a character or a house shows."""

from api.web.link_previews import LinkPreview
from api.web.markdown import as_plain_text
from domain.dynasty.people import Character, Dynasty
from projections.dynasty.emblems import emblem_of
from projections.dynasty.houses import summarised
from projections.lore.profiles import arms_of, profile_of
from projections.reading.names import lifespan
from projections.reading.reader import Reader


def of_character(reader: Reader, id: int) -> LinkPreview:
    person, profile = reader.one(Character, id), profile_of(reader, Character.KIND, id)
    house, story = reader.get(Dynasty, person.dynasty), as_plain_text(profile.biography or "")
    reword, years = reader.rules.words.reword, lifespan(person, reader.rules.words)
    end = f", died {person.how_died}" if person.cause_of_death else ""
    if house is None:
        return LinkPreview(f"{reword('Of no house')}, {years}{end}. {story}", profile.picture)
    place = reword("Head of House" if house.head == id else "Of House")
    summary = f"{place} {house.name}, {years}{end}. {story}"
    return LinkPreview(summary, profile.picture or arms_of(reader, house.id), emblem_of(house.id).colour)


def of_house(reader: Reader, id: int) -> LinkPreview:
    (house,), profile = summarised(reader, [reader.one(Dynasty, id)]), profile_of(reader, Dynasty.KIND, id)
    year = reader.rules.words.year(reader.year)
    standing = f"Led by {house.head_name}" if house.head else "Its seat is vacant"
    standing = "Extinct" if house.seat == "extinct" else f"{standing}, with {house.living:,} living in {year}"
    return LinkPreview(f"{standing}. {as_plain_text(profile.biography or '')}", profile.picture, emblem_of(id).colour)
