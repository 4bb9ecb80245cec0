"""Tourneys, and the picture of a bracket."""

from typing import NamedTuple

from fastapi import Response

from api.pages.posts import posts_page
from api.web.labels import heading
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.dynasty.control import FIGHTING_AGE, plays
from domain.dynasty.people import Character
from domain.tourneys.module import TourneyRules, skill_in
from domain.tourneys.tourneys import Bout, Tourney
from projections.dynasty.people import Person
from projections.reading import lookups

router = PageRouter()

ROWS = 50
# Of one place in the bracket, in pixels.
WIDTH, HEIGHT, GAP = 150, 26, 22


class Box(NamedTuple):
    x: int
    y: float
    character: int | None
    # None until its bout is fought.
    won: bool | None
    total: int | None
    roll: int | None
    # The SVG path to the next round.
    line: str


def bracket(held: Tourney) -> list[Box]:
    """A bye takes no room: whoever has one first appears in the second round."""
    columns, bouts, boxes = held.columns, iter(held.bouts), []
    heights, row = list[float](), 0
    for pair in zip(held.slots[::2], held.slots[1::2], strict=True):
        heights += [(row + 0.5) * HEIGHT, (row + 0.5 + all(pair)) * HEIGHT]
        row += 1 + all(pair)
    for number in range(held.rounds + 1):
        x, slots = number * (WIDTH + GAP), columns[number] if number < len(columns) else (None,) * len(heights)
        if number == 1 and len(columns) == 1:
            pairs = zip(held.slots[::2], held.slots[1::2], strict=True)
            slots = tuple(None if all(pair) else pair[0] for pair in pairs)
        onward = [(one + other) / 2 for one, other in zip(heights[::2], heights[1::2], strict=False)]
        bout = None
        for index, (id, y) in enumerate(zip(slots, heights, strict=True)):
            side = index % 2
            bout = bout if side else next(bouts, None)
            if number == 0 and not (id and slots[index ^ 1]):
                continue
            total, roll = (bout.totals[side], bout.rolls[side]) if bout and bout.rolls else (None, None)
            line = f"M{x + WIDTH} {y}h{GAP // 2}V{onward[index // 2]}h{GAP // 2}" if onward else ""
            boxes.append(Box(x, y, id, bout.winner == id if bout else None, total, roll, line))
        heights = onward
    return boxes


def rounds_in_words(held: Tourney) -> list[list[tuple[list[int], Bout | None]]]:
    """Each round so far, as who meets in each pair and their bout. The bout is None until it has been fought."""
    bouts = iter(held.bouts)
    return [
        [([id for id in pair if id], next(bouts, None)) for pair in zip(slots[::2], slots[1::2], strict=True)]
        for slots in held.columns[: held.rounds]
    ]


def _may_enter(context: PageContext, held: Tourney, person: Character) -> bool:
    age = person.age_in(context.reader.year)
    grown = age is None or age >= FIGHTING_AGE
    return grown and person.approved and not person.captor and person.id not in held.entrants


@router.page("/tourneys")
def tourneys(context: PageContext) -> Response:
    rules = TourneyRules.of(context.reader)
    found = lookups.newest(context.reader, Tourney, ROWS + 1, (context.page - 1) * ROWS)
    contests = [(name, terms, skill_in(rules, terms)) for name, terms in rules.tourney_tables.contests.items()]
    shown = {"contests": contests, "kinds": [(name, heading(name)) for name, *_ in contests]}
    return context.render("tourneys/tourneys.html", tourneys=found[:ROWS], more=len(found) > ROWS, **shown)


@router.page("/tourneys/{id:number}")
def tourney(context: PageContext, id: int) -> Response:
    reader = context.reader
    held = reader.one(Tourney, id)
    people, boxes = reader.many(Character, (held.host, *held.entrants)), bracket(held) if held.slots else []
    return context.render(
        "tourneys/tourney.html",
        held=held,
        people=people,
        skill=skill_in(reader.rules, held.terms),
        boxes=boxes,
        rounds=rounds_in_words(held),
        size=((held.rounds + 1) * (WIDTH + GAP) - GAP, max((box.y for box in boxes), default=0) + HEIGHT / 2),
        box=(WIDTH, HEIGHT - 4),
        hosts=lookups.acts_for(reader, held.host),
        own=[id for id in held.contenders if people[id].alive and plays(context.viewer, people[id])],
        eligible=[person for person in context.own_characters if _may_enter(context, held, person)],
    )


@router.page("/tourneys/{id:number}/posts")
def tourney_posts(context: PageContext, id: int) -> Response:
    return posts_page(context, "tourneys", id)


def victories(context: PageContext, person: Person) -> list[Tourney] | None:
    return [held for held in context.reader.all(Tourney) if held.champion == person.id] or None
