"""A title is worded for its bearer, as in “King of Wessex” or “Queen of Wessex”.

A line of the chronicle uses the holder in its own year, so it does not change with a later holder.
"""

from collections import defaultdict
from collections.abc import Sequence

from domain.core.facts import Mention, PlainTelling
from domain.dynasty.people import Character
from domain.titles.titles import Tenure, Title, title
from projections.reading.names import then_or_now
from projections.reading.reader import Reader


def _unworded(word: str | Mention) -> int | None:
    return word.id if isinstance(word, Mention) and word.kind == Title.KIND and not word.bearer else None


def with_bearers(reader: Reader, tellings: list[PlainTelling], years: Sequence[int]) -> list[PlainTelling]:
    ids = {id for telling in tellings for word in telling if (id := _unworded(word))}
    if not ids:
        return tellings
    tenures: defaultdict[int, list[Tenure]] = defaultdict(list)
    for tenure in reader.as_of(None).owned(Tenure, *ids):
        if not tenure.of_old:
            tenures[tenure.title_id].append(tenure)

    def worded(word: str | Mention, year: int) -> str | Mention:
        if not (id := _unworded(word)):
            return word
        begun = [tenure for tenure in tenures[id] if tenure.began is None or tenure.began <= year]
        return title(id, begun[-1].holder) if begun else word

    return [tuple(worded(word, year) for word in telling) for telling, year in zip(tellings, years, strict=True)]


def worded_titles(reader: Reader, mentions: list[Mention]) -> dict[Mention, str]:
    held = then_or_now(reader, Title, {mention.id for mention in mentions})
    bearers = {mention: mention.bearer or held[mention.id].holder or 0 for mention in mentions if mention.id in held}
    sexes = {id: person.sex for id, person in then_or_now(reader, Character, set(bearers.values()) - {0}).items()}
    return {mention: held[mention.id].worded_for(sexes.get(bearer)) for mention, bearer in bearers.items()}
