"""What a subject can declare for readers, as `SUBJECT` in `projections/NAME/subject.py`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple

from domain.core.facts import Mention
from domain.core.years import Turn
from domain.dynasty.people import who
from domain.subjects import parts_in
from projections.reading.chronicle import Line
from projections.reading.listings import Listing
from projections.reading.names import Naming
from projections.reading.notice import Answer, Notice
from projections.reading.reader import Reader

Source = Callable[[Reader], Iterable[Notice]]


class Watch(NamedTuple):
    """Another's record, such as a relative or a liege. Only some kinds of line about it are news to the reader."""

    about: Mention
    types: tuple[str, ...]


class Story(NamedTuple):
    """A kind of record, such as a battle, whose lines of the chronicle can be copied as one post."""

    # Where its pages are, such as "battles".
    page: str
    # Its records have a `name` and a `year`.
    record: type[Any]
    lines: Callable[[Reader, Any], list[Line]]


@dataclass(frozen=True)
class Subject:
    """A kind of line is named by the type of its fact, such as "war_declared"."""

    lists: tuple[Listing, ...] = ()
    # By kind of record. Most kinds need none, and are shown by their `title`.
    namings: dict[str, Naming] = field(default_factory=dict)

    # What waits on players. A source gives the notices of all players, and each notice says whose it is.
    awaiting: tuple[Source, ...] = ()
    # Like `awaiting`, but the moderators are asked too if there is no such player, or the player has not signed in.
    questions: tuple[Source, ...] = ()
    # What waits on the moderators.
    inbox: tuple[Source, ...] = ()

    # News for the reader after a position in the log, where no line of the chronicle names their people.
    news: tuple[Callable[[Reader, int], Iterable[Notice]], ...] = ()
    # The reader's own records. Each line that names one of them is news to the reader.
    # A `Watch` adds another's record, for some kinds of line.
    concerns: tuple[Callable[[Reader], Iterable[Mention | Watch]], ...] = ()
    # Kinds of line that change a person's life. Players are told of those about their close family and their lieges.
    life_events: tuple[str, ...] = ()
    # Kinds of line that are not news, usually because a notice already asks for an answer to them.
    not_news: tuple[str, ...] = ()
    # The buttons under a kind of line, when it is shown as news.
    news_answers: dict[str, Callable[[Reader, Line], Iterable[Answer]]] = field(default_factory=dict)

    # By an action's name: the players who have anything to take it with. Others need not be waited for.
    able_to: dict[str, Callable[[Reader], Iterable[int]]] = field(default_factory=dict)

    # The buttons under a kind of offer, after Accept and Decline.
    offer_answers: dict[str, Callable[[Any], Iterable[Answer]]] = field(default_factory=dict)
    # Sentences to follow an offer's terms, on what accepting it would mean today, such as its cost.
    offer_notes: tuple[Callable[[Reader, Any], str | None], ...] = ()
    # Like `offer_notes`, but from what is sealed for the reader. They are in the notice alone, and not in the terms.
    offer_secrets: tuple[Callable[[Reader, Any], str | None], ...] = ()

    # The kinds of line that can be headlines in a report, with their importance from 1 to 100.
    headlines: dict[str, int] = field(default_factory=dict)
    # Kinds of line that are told with their house's headline, if it has one.
    follow_ups: tuple[str, ...] = ()
    # Book-keeping, and steps towards what another line tells. A report folds these away.
    lesser: tuple[str, ...] = ()
    # Kinds of line that name a victim last. If the victim dies in the same action, the report tells of a murder.
    killings: tuple[str, ...] = ()
    # Kinds of line that name a former ruler last, whose death is then a headline.
    reign_endings: tuple[str, ...] = ()
    # Sentences about a turn, for the top of its report.
    report_notes: tuple[Callable[[Reader, Turn], list[str]], ...] = ()
    stories: tuple[Story, ...] = ()

    # The importance of a kind of line in the preview of a ruling, where it differs from `headlines`.
    preview_weights: dict[str, int] = field(default_factory=dict)
    # Kinds of line that say what a ruling is. Its preview begins with them.
    ruling_headings: tuple[str, ...] = ()
    # Kinds of line that only repeat what the moderator typed. A preview's summary leaves them out.
    ruling_formalities: tuple[str, ...] = ()


@cache
def combined(without: frozenset[str] = frozenset()) -> Subject:
    """The declarations of all subjects as one, in the order of the list of subjects."""
    subjects = [subject for name, subject in parts_in("projections").items() if name not in without]
    whole: dict[str, Any] = {}
    for part in fields(Subject):
        values = [getattr(subject, part.name) for subject in subjects]
        if part.default_factory is dict:
            whole[part.name] = {key: item for value in values for key, item in value.items()}
        else:
            whole[part.name] = tuple(item for value in values for item in value)
    return Subject(**whole)


def life_of(person: int) -> Watch:
    return Watch(who(person), combined().life_events)


def switched_on(reader: Reader) -> Subject:
    """Without the subjects that the reader's campaign has switched off."""
    return combined(reader.rules.subjects_off)
