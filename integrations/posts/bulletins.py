"""What a post says, before it is put into any site's markup."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import func, or_

from application.application import Application
from domain.core.action_labels import label_in_a_sentence
from domain.core.actors import PUBLIC
from domain.core.purposes import purpose_named
from domain.core.refusals import require
from projections import tables
from projections.places import place_in
from projections.reading import reports
from projections.reading.chronicle import ChronicleQuery, Line, chronicle, lines_about
from projections.reading.digest import HEADLINES, digest_of
from projections.reading.reader import Reader
from projections.reading.rolls import ActionView, Roll, RollQuery, action_numbered, roll_numbered, rolls
from projections.reading.subjects import Story, combined

MAX_ITEMS = 5_000
# One death can pass on twenty titles, and that must not crowd out the year's other headlines.
LINES_PER_HEADLINE = 4
MAX_DICE = 20
MAX_ROLLS_IN_DETAIL = 5


class PostItem(Struct, frozen=True):
    text: str
    roll: int | None = None
    details: tuple[str, ...] = ()
    # The heading that it comes under, if any.
    section: str = ""


class Bulletin(Struct, frozen=True):
    """Plain text throughout, and any of it may be a player's."""

    title: str
    # Its page, under the campaign's.
    page: str
    lead: list[str]
    items: list[PostItem]
    # Empty where it tells of no action.
    checkpoint: str = ""
    # How many items were left for the page.
    more: int = 0

    @property
    def has_news(self) -> bool:
        return bool(self.lead or self.items)


@contextmanager
def in_public(application: Application, campaign: str) -> Iterator[Reader]:
    """A stranger's view even of a private campaign, whose members have a channel of their own."""
    with application.readers.open(campaign, PUBLIC, partial(application.accounts.names, campaign)) as reader:
        yield reader


def dateline(reader: Reader, year: int) -> str:
    """The start of a title, such as “The Steppe, 262 AC”."""
    return f"{reader.name}, {reader.rules.words.year(year)}"


def bulletin_of(reader: Reader, page: str, number: int, full: bool = False) -> Bulletin:
    """`page` is "reports", "rolls", "actions", or the page of a subject's story."""
    if page == "reports":
        return of_year(reader, number, full=full)
    if page == "rolls":
        return of_roll(reader, number)
    if story := next((each for each in combined().stories if each.page == page), None):
        return _of_story(reader, story, number)
    taken = action_numbered(reader, number)
    require(taken.status == "done", "no_outcome", f"Action {number} has no outcome: it is {taken.status}.")
    bulletin = of_action(reader, taken, full=full)
    return bulletin if bulletin.has_news else replace(bulletin, lead=["It is on the record, and has no public news."])


def of_year(reader: Reader, year: int, most: int = MAX_ITEMS, full: bool = False) -> Bulletin:
    """A turn's headlines. The rest of its news is left for the report's page, unless it is wanted in `full`."""
    report = reports.report(reader, year, most if full else 0)
    lead = [f"{report.headline}.", *report.notes]
    digest = digest_of(reader, year, report.action)
    if full:
        items = [PostItem(line.text, line.roll, section=line.section) for line in report.news]
    else:
        lines = [line for story in digest.stories for line in story[:LINES_PER_HEADLINE]]
        items = [PostItem(line.text, line.roll, section=HEADLINES) for line in lines[:most]]
    title = f"{reader.name}: the year {reader.rules.words.year(year)}"
    return Bulletin(title, f"reports/{year}", lead, items, report.checkpoint, len(digest) - len(items))


def of_roll(reader: Reader, id: int) -> Bulletin:
    roll = roll_numbered(reader, id)
    taken, title = action_numbered(reader, roll.action), f"{dateline(reader, roll.year)}: roll {id}"
    news = lines_about(
        reader, [], ChronicleQuery(action=roll.played_in, limit=MAX_ITEMS), tables.chronicle.c.roll == id
    )
    items = [_told(roll), *(PostItem(line.text) for line in news if not _restates_a_roll(line))]
    return Bulletin(title, f"rolls/{id}", _struck(roll), items, taken.checkpoint)


def of_action(reader: Reader, taken: ActionView, most: int = MAX_ITEMS, full: bool = False) -> Bulletin:
    """An action's rolls and news, in the order that they happened. A turn is told by its report."""
    turn = reports.turn_of(reader, taken.year)
    if turn and turn.id == taken.id:
        return of_year(reader, taken.year, most, full)
    news = chronicle(reader, ChronicleQuery(action=taken.id, limit=most))
    rolled, own = rolls(reader, RollQuery(action=taken.id, limit=most)), _rolls_in(reader, taken)
    unread = len(own) - len(rolled) + (_lines_in(reader, taken) - most if len(news) == most else 0)
    # What a correction has replaced is left out. An action that is struck whole says so, and is told as it was.
    if not taken.struck:
        news, rolled = [line for line in news if not line.struck], [roll for roll in rolled if not roll.struck]
    told = [(roll.place, _told(roll, len(rolled) <= MAX_ROLLS_IN_DETAIL)) for roll in rolled]
    # A roll that is set out just above needs no second link.
    told += [(n.place, PostItem(n.text, None if n.roll in own else n.roll)) for n in news if not _restates_a_roll(n)]
    # A ruling comes before the earlier play that it tells anew.
    items = [item for _, item in sorted(told, key=lambda pair: (pair[0] < place_in(taken.id), pair[0]))]
    title = f"{dateline(reader, taken.year)}{'' if taken.name == 'sealed' else f': {label_in_a_sentence(taken.name)}'}"
    more = unread + len(items[most:])
    return Bulletin(title, f"actions/{taken.id}", _struck(taken), items[:most], taken.checkpoint, more)


def _of_story(reader: Reader, story: Story, id: int) -> Bulletin:
    record = reader.one(story.record, id)
    lines = story.lines(reader, record)
    require(lines, "no_outcome", "That has not happened yet, so there is nothing to post.")
    items = [PostItem(line.text, line.roll) for line in lines[:MAX_ITEMS]]
    checkpoint = action_numbered(reader, lines[-1].action).checkpoint
    title = f"{dateline(reader, record.year)}: {record.name}"
    return Bulletin(title, f"{story.page}/{id}", [], items, checkpoint, len(lines) - len(items))


def _restates_a_roll(line: Line) -> bool:
    return line.type == "rolled"


def _rolls_in(reader: Reader, taken: ActionView) -> set[int]:
    c = tables.rolls.c
    own = or_(c.action == taken.id, c.origin == taken.id)
    return {row.id for row in reader.rows(reader.select(tables.rolls, c.id).where(own))}


def _lines_in(reader: Reader, taken: ActionView) -> int:
    c = tables.chronicle.c
    counted = reader.select(tables.chronicle, func.count()).where(c.position >= taken.id)
    return int(reader.rows(counted.where(or_(c.action == taken.id, c.origin == taken.id)))[0][0])


def _struck(told: ActionView | Roll) -> list[str]:
    return [f"A ruling has since struck this: {told.struck}"] if told.struck else []


def _words(name: str) -> str:
    return name.replace("_", " ")


def _told(roll: Roll, in_detail: bool = True) -> PostItem:
    """Such as “Old age (Temur): d20 = 3; +2 for Hardy; 5 against 6 → dies”, and under it the rule applied."""
    if roll.sealed and not roll.dice:
        return PostItem("A blind roll was made. Its dice are sealed.", roll.id)
    steps = []
    for sides, run in groupby(roll.dice[:MAX_DICE], lambda die: die.sides):
        faces = [str(die.value) for die in run]
        steps.append(f"{len(faces) if len(faces) > 1 else ''}d{sides} = {', '.join(faces)}")
    if unshown := len(roll.dice[MAX_DICE:]):
        steps.append(f"{unshown:,} more")
    steps += [f"{modifier.value:+d} for {modifier.name}" for modifier in roll.modifiers]
    if roll.total is not None and roll.threshold is not None:
        steps.append(f"{roll.total} against {roll.threshold}")
    if roll.sealed:
        steps.append("workings sealed")
    # A free roll's last row is its sum, which says more than the bare outcome.
    *rows, outcome = roll.rows if purpose_named(roll.purpose).free and roll.rows else (*roll.rows, _words(roll.outcome))
    purpose = roll.note or _words(roll.purpose)
    subject = purpose[:1].upper() + purpose[1:] + (f" ({roll.character_in_full})" if roll.character_name else "")
    return PostItem(f"{subject}: {'; '.join(steps)} → {outcome}", roll.id, tuple(rows) if in_detail else ())
