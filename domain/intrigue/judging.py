"""The moderators' side: reviewing a plot's scene, then rejecting it or approving it for the dice."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from domain.core.actions import action
from domain.core.actors import Actor
from domain.core.dice import Modifier, nonzero, total_of
from domain.core.editing import Input, edits, values_of
from domain.core.fields import CharacterId, Line, Name, NamedModifier
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.seals import seals_of
from domain.core.state import State
from domain.core.unsealing import require_judge
from domain.dynasty.control import require_living
from domain.dynasty.people import Character
from domain.intrigue.attempt import make_attempt
from domain.intrigue.filing import Headcount, require_battlefield
from domain.intrigue.moments import Instant, Moment, require_within
from domain.intrigue.odds import MOST_DISCRETION, Circumstances, odds_of
from domain.intrigue.plots import OnPlot, Plot, PlotClosed, PlotReviewed, Status, Weapon, open_plots
from domain.intrigue.tables import Location, Rank
from domain.rolls.chance import Modifiers, at_discretion


def _plotters_missing(plot: Plot, known: Circumstances) -> Iterator[tuple[str, str]]:
    for person in (known.people[id] for id in plot.asked if id in known.people):
        if person.alive and plot.still_has(person, known.engine):
            yield "unanswered", f"{person.name} has not yet agreed or refused."
    if plot.hand and known.people[plot.hand].captor:
        yield "captive", f"{known.people[plot.hand].name} is a captive and cannot act."


def hindrances(plot: Plot, known: Circumstances, queue: Iterable[Plot]) -> Iterator[tuple[str, str]]:
    """Why a plot cannot be rolled yet, each as a code and a message. `queue` has all the open plots."""
    for earlier in queue:
        ahead = (earlier.frozen, earlier.id) < (plot.frozen, plot.id) and earlier.people & plot.people
        # A plot that is waiting for its own plotters does not hold up others. Otherwise a friend's plot could shield
        # the target.
        if ahead and (known.engine < 3 or not any(_plotters_missing(earlier, known))):
            yield "out_of_turn", "An earlier plot touches the same people, and must be settled first."
            break
    yield from _plotters_missing(plot, known)
    whereabouts = odds_of(plot, known).whereabouts
    if plot.kind == "secret_open" and not (whereabouts and whereabouts.alone):
        yield "not_alone", "The target had not acknowledged being alone when the scene froze."
    if plot.setting.battle and not plot.setting.rank:
        yield "no_rank", "On a battlefield, the review must give the target's rank."


def _merged(kept: tuple[Modifier, ...], given: list[NamedModifier]) -> tuple[Modifier, ...]:
    """Adds the given modifiers to those kept.

    One with the same name replaces the old one, and a value of 0 removes it.
    """
    replaced = {modifier.name.casefold() for modifier in given}
    added = at_discretion(modifier for modifier in given if modifier.value)
    return tuple(modifier for modifier in kept if modifier.name.casefold() not in replaced) + added


class Judgement(OnPlot):
    def check(self, state: State, actor: Actor) -> None:
        require_judge(state[Plot][self.plot].audience, actor)
        self.require_open(state)

    def own_interest(self, scene: Scene) -> bool:
        return scene.actor.member in scene.state[Plot][self.plot].audience.involved


def _with_modifiers(plot: Plot, kill: tuple[Modifier, ...], escape: tuple[Modifier, ...]) -> Plot:
    return structs.replace(plot, setting=structs.replace(plot.setting, modifiers=kill, escape_modifiers=escape))


def _check_discretion(plot: Plot) -> None:
    discretion, field = total_of(plot.setting.escape_modifiers), "escape_modifiers"
    message = f"Discretion takes from 0 to {MOST_DISCRETION} off an escape, and these come to {discretion:+d}."
    require(MOST_DISCRETION <= discretion <= 0, "discretion", message, field)
    flat = plot.kind == "secret_open" and plot.setting.escape_modifiers
    require(not flat, "flat_escape", "Escape from a secret open attempt takes no modifiers. Leave them empty.", field)


def _scene_of(plot: Plot) -> Input:
    fields = ("location", "weapon", "enclosed", "guards", "neutrals", "battle", "rank", "army", "captor")
    return values_of(plot.setting, *fields)


@action("review_plot", "moderator")
class ReviewPlot(Judgement):
    """Correct a plot's scene and add named modifiers, to see the odds before any die. What you leave empty stays.

    The time of a post must be in the same year of the game, and is read as UTC unless it has an offset. The penalties
    for several leaders killed on one battlefield add up, and a check that names that battle in that year applies them
    by itself.
    """

    EDITS = edits("plot", Plot, values=_scene_of, partial=True)

    modifiers: Modifiers = []
    """Added to the chance to kill. One with the name of an earlier one replaces it, and 0 removes it."""
    escape_modifiers: Modifiers = []
    """Added to the chance to escape: from 0 to -3 in all."""
    posted_at: Instant | None = None
    """Confirm the time of the original post. The scene freezes then, and the plot moves up the queue."""
    location: Location | None = None
    weapon: Weapon | None = None
    enclosed: bool | None = None
    """Whether it is in an enclosed place, which makes escape harder."""
    guards: Headcount | None = None
    """How many guards are with the target."""
    neutrals: Headcount | None = None
    """Players' characters who are present, other than the attackers, the target and the guards."""
    battle: Name | None = None
    """The battle's name, if this is on a battlefield."""
    no_battle: bool = False
    """It is not on a battlefield after all."""
    rank: Rank | None = None
    """On a battlefield: a king's death costs his army 5, and a lord's 2."""
    army: Name | None = None
    """On a battlefield: the target's army. By default it has the name of their house."""
    captor: CharacterId | None = None
    """Who holds the attackers if they are caught. By default the target, or their heir."""

    def reviewed(self, plot: Plot) -> Plot:
        fields = {"location", "weapon", "enclosed", "guards", "neutrals", "battle", "rank", "army", "captor"}
        changes = self.model_dump(include=fields, exclude_none=True) | ({"battle": None} if self.no_battle else {})
        frozen = min(Moment(self.posted_at), plot.filed) if self.posted_at else plot.frozen
        setting = structs.replace(plot.setting, **changes)
        kill = _merged(setting.modifiers, self.modifiers)
        escape = _merged(setting.escape_modifiers, self.escape_modifiers)
        return _with_modifiers(structs.replace(plot, setting=setting, frozen=frozen), kill, escape)

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        plot = self.reviewed(state[Plot][self.plot])
        _check_discretion(plot)
        require_battlefield(plot.setting)
        require_within(state, plot.year, self.posted_at)
        late = self.posted_at and self.posted_at > plot.filed.at
        message = f"That is after the plot was filed, at {plot.filed.at}. Give an earlier time."
        require(not late, "after_filing", message, "posted_at")
        if self.captor:
            captor = require_living(state, self.captor, "captor")
            free = captor.captor is None or state.engine < 2
            message = f"{captor.name} is a captive and can hold no one. Choose another captor."
            require(free, "captive", message, "captor")
            message = "That is a plotter, who cannot also be the captor. Choose someone else."
            require(self.captor not in plot.people - {plot.target}, "own_captor", message, "captor")

    def decide(self, scene: Scene) -> None:
        plot = self.reviewed(scene.state[Plot][self.plot])
        seals = seals_of(scene)
        scene.seal(plot.audience, PlotReviewed(plot.id, seals, plot.setting, plot.frozen, plot.accomplices))


@action("reject_plot", "moderator")
class RejectPlot(Judgement):
    """Turn a plot down. Nobody but its plotters learns that it was ever filed."""

    reason: Line
    """Only the plotters and moderators can read this."""

    def decide(self, scene: Scene) -> None:
        plot, seals = scene.state[Plot][self.plot], seals_of(scene)
        scene.seal(
            plot.audience, PlotClosed(plot.id, seals, plot.target, "rejected", self.reason, self.own_interest(scene))
        )


@action("approve_plot", "moderator")
class ApprovePlot(Judgement):
    """Approve a plot, with any auxiliaries in it, and roll the attempt at once."""

    ROLLS = True

    reason: Line
    """Only the plotters and moderators can read this."""
    modifiers: Modifiers = []
    """Added to the chance to kill, on top of any from a review."""
    escape_modifiers: Modifiers = []
    """Added to the chance to escape. With any from a review, they come to between 0 and -3."""

    def weighed(self, plot: Plot) -> Plot:
        kill = plot.setting.modifiers + nonzero(*at_discretion(self.modifiers))
        escape = plot.setting.escape_modifiers + nonzero(*at_discretion(self.escape_modifiers))
        return _with_modifiers(plot, kill, escape)

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        plot = self.weighed(state[Plot][self.plot])
        _check_discretion(plot)
        for code, message in hindrances(plot, Circumstances.of(state, plot), open_plots(state)):
            raise Refused(code, message, "plot")
        for rolled in state[Plot].where("target", plot.target):
            for id in sorted(rolled.plotters & plot.plotters) if rolled.attempt and rolled.year == plot.year else ():
                when = state.rules.words.year(plot.year)
                message = f"{state[Character][id].name} has already made an attempt of {when} on that target."
                raise Refused("once_a_year", message, "plot")

    def decide(self, scene: Scene) -> None:
        plot = self.weighed(scene.state[Plot][self.plot])
        odds = odds_of(plot, Circumstances.of(scene.state, plot))
        scene.seal(plot.audience, PlotReviewed(plot.id, (), plot.setting, plot.frozen, odds.accomplices))
        attempt = make_attempt(scene, plot, odds)
        status: Status = "killed" if attempt.killed else "failed"
        ruling = (self.reason, self.own_interest(scene), attempt.id)
        scene.seal(plot.audience, PlotClosed(plot.id, seals_of(scene), plot.target, status, *ruling))
