"""Plots with their odds."""

from typing import Literal

from msgspec import Struct

from domain.core.fields import CharacterId
from domain.dynasty.people import Character
from domain.intrigue.declarations import ArmourWorn, Whereabouts
from domain.intrigue.items import Item
from domain.intrigue.judging import hindrances
from domain.intrigue.odds import Circumstances, Odds, odds_of
from domain.intrigue.plots import Plot, Status
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader

Standing = Status | Literal["void"]


class PlotView(Struct, frozen=True):
    """A plot, as it stands before the moderators."""

    id: int
    name: str
    frozen_at: str
    standing: Standing
    # Each in twenty, while it is open.
    kill: int | None
    escape: int | None
    # Why it cannot be rolled yet.
    hindrances: list[str]
    # Whether this reader may rule on it.
    may_rule: bool
    plot: Plot
    odds: Odds | None


class PlotQuery(Query):
    id: Id | None = None
    standing: Standing | None = None
    """The moderators' queue is the open ones."""
    target: CharacterId | None = None


def plots(reader: Reader, query: PlotQuery) -> list[PlotView]:
    """The plots that you may know of, in the order in which they resolve."""
    known = sorted(reader.all(Plot), key=lambda plot: (plot.frozen, plot.id))
    people = reader.many(Character, (id for plot in known for id in plot.people))
    queue = [plot for plot in known if plot.standing(people) == "open"]
    items = reader.all(Item) if queue else []

    def case(plot: Plot) -> PlotView:
        heading = (plot.id, plot.name, plot.frozen.at, plot.standing(people))
        may_rule = plot.audience.judged_by(reader.viewer)
        if plot not in queue:
            return PlotView(*heading, None, None, [], may_rule, plot, None)
        declared = reader.owned(ArmourWorn, plot.target), reader.owned(Whereabouts, plot.target)
        circumstances = Circumstances(reader.rules.plot_tables, people, items, *declared)
        odds, waits = odds_of(plot, circumstances), [why for _, why in hindrances(plot, circumstances, queue)]
        return PlotView(*heading, odds.kill.in_twenty, odds.escape.in_twenty, waits, may_rule, plot, odds)

    wanted = (
        plot
        for plot in known
        if query.id in (None, plot.id)
        and query.target in (None, plot.target)
        and query.standing in (None, plot.standing(people))
    )
    return list(map(case, query.slice(wanted)))
