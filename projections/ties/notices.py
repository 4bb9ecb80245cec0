"""Betrothed couples who have come of age."""

from collections.abc import Iterator

from domain.core.facts import Mention
from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character, who
from domain.ties.betrothals import Betrothal
from projections.reading.chronicle import in_words
from projections.reading.notice import Notice, grave, take
from projections.reading.reader import Reader
from projections.ties.lists import of_age_in


def weddings(reader: Reader) -> Iterator[Notice]:
    promised = [betrothal for betrothal in reader.all(Betrothal) if betrothal.status == "promised"]
    people = reader.many(Character, (id for betrothal in promised for id in betrothal.couple))
    for betrothal in promised:
        couple = [people[id] for id in betrothal.couple]
        due = of_age_in(reader, couple)
        if due is None or due > reader.year or any(person.captor for person in couple):
            continue
        voices = {voice: id for id in betrothal.couple if (voice := player_for(reader, Party(id, "family")))}
        # A side that has already called for the wedding is asked again only if the other side has since lost its
        # player.
        waiting = {voice: id for voice, id in voices.items() if id not in betrothal.ready} or voices
        for voice, id in waiting.items():
            ready = " The other family is ready." if betrothal.other(id) in betrothal.ready else ""
            told = (who(betrothal.suitor), " and ", who(betrothal.to), f" are betrothed, and of age.{ready}")
            (words,) = in_words(reader, [(*told, *betrothal.agreed_in_words(reader))])
            answers = (
                take("Hold the wedding", "hold_wedding", character=id),
                grave(take("Break off", "break_betrothal", character=id)),
            )
            text, about = "".join(stretch.text for stretch in words), Mention(Betrothal.KIND, betrothal.id)
            yield Notice(text, answers, (voice,), about, f"wedding {betrothal.id} {id}", words=words)
