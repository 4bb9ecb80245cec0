"""Plots for those who may know of them, the moderators' queue, and the attempts that everyone knows of."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.fields import MAX_ID
from domain.core.refusals import Missing
from domain.core.unsealing import Disclosure
from domain.dynasty.people import Character
from domain.intrigue.attempt import Attempt
from domain.intrigue.items import Item
from domain.intrigue.plots import Plot
from domain.intrigue.tables import LOCATION_NAMES
from projections.intrigue.lists import PlotView

router = PageRouter()


def _open_cases(context: PageContext) -> list[PlotView]:
    return context.listed("plots", standing="open", limit=MAX_ID)


@router.page("/assassinations")
def assassinations(context: PageContext) -> Response:
    penalties = context.listed("battle_penalties", limit=MAX_ID)
    attempts = context.reader.all(Attempt)[::-1]
    return context.render(
        "intrigue/assassinations.html",
        attempts=attempts,
        people=context.reader.many(Character, (id for made in attempts for id in (made.target, *made.attackers))),
        penalties={loss.victim: loss for loss in penalties},
        locations=[
            (chance, LOCATION_NAMES[where]) for where, chance in context.reader.rules.plot_tables.locations.items()
        ],
    )


@router.page("/plots", role="player")
def my_plots(context: PageContext) -> Response:
    cases = [
        case for case in context.listed("plots", limit=MAX_ID) if context.viewer.member in case.plot.audience.members
    ]
    return context.render("intrigue/plots.html", cases=cases[::-1], mine=context.own_characters)


@router.page("/queue", role="moderator")
def queue(context: PageContext) -> Response:
    cases = [case for case in context.listed("plots", limit=MAX_ID) if case.may_rule]
    waiting = [case for case in cases if case.standing == "open"]
    return context.render(
        "intrigue/queue.html", cases=waiting, settled=[c for c in cases[::-1] if c.standing != "open"]
    )


@router.page("/plots/{id:number}")
def plot(context: PageContext, id: int) -> Response:
    reader, found = context.reader, context.listed("plots", id=max(id, 0))
    if not found:
        raise Missing("not_found", f"There is no plot {id}.")
    plot: Plot = found[0].plot
    attempt = reader.get(Attempt, plot.attempt)
    rolled_by = context.listed("rolls", id=attempt.roll)[0].played_in if attempt else None
    return context.render(
        "intrigue/plot.html",
        case=found[0],
        plot=plot,
        where=LOCATION_NAMES[plot.setting.location],
        people=reader.many(Character, plot.people),
        items=reader.many(Item, plot.items).values(),
        mine={person.id for person in context.own_characters},
        rolls=context.listed("rolls", action=rolled_by) if rolled_by else [],
        news=context.listed("chronicle", action=rolled_by) if rolled_by else [],
        unsealed=reader.get(Disclosure, id) is not None,
    )


def open_plots_of_mine(context: PageContext, _: object) -> list[PlotView] | None:
    return [case for case in _open_cases(context) if context.viewer.member in case.plot.audience.members] or None
