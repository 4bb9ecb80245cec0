"""A plot, from filing to its end.

Every action on a plot records exactly one sealed event, so the public log reveals nothing by its shape.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Struct, structs

from domain.core.actions import Action
from domain.core.actors import Actor, Audience
from domain.core.dice import Modifier
from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.fields import Ref
from domain.core.records import SecretRecord, record
from domain.core.refusals import require
from domain.core.seals import Seals
from domain.core.state import ENGINE, State
from domain.core.unsealing import require_judge
from domain.dynasty.people import Character, who
from domain.intrigue.moments import Moment
from domain.intrigue.tables import Location, Rank

Kind = Literal["anonymous", "open", "secret_open"]
Weapon = Literal["melee", "ranged", "poison", "other"]
Status = Literal["open", "withdrawn", "rejected", "killed", "failed"]
PlotId = Annotated[int, Ref("plot")]


class Setting(Struct, frozen=True, kw_only=True):
    """The plot's circumstances as the plotter described them, until a moderator reviews them."""

    location: Location
    weapon: Weapon
    enclosed: bool
    guards: int
    neutrals: int
    battle: str | None
    army: str | None = None
    rank: Rank | None = None
    captor: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    escape_modifiers: tuple[Modifier, ...] = ()


@record("plot")
class Plot(SecretRecord, frozen=True, kw_only=True):
    """A plot against someone's life. Its id is the id of the action that filed it."""

    name: Prose
    kind: Kind
    year: int
    target: int
    # Who leads it in person, or else sends the proxy or hireling.
    assassin: int
    proxy: int | None
    hireling: bool
    accomplices: tuple[int, ...]
    # Named as accomplices, and yet to answer.
    asked: tuple[int, ...]
    items: tuple[int, ...]
    reason: str
    place: str
    post: str | None
    setting: Setting
    filed: Moment
    # The time of the original post, as the plotter gave it. It counts once a moderator confirms it.
    claimed_at: str | None
    frozen: Moment
    # What skills add, under the rules in force when it was filed.
    skills: tuple[Modifier, ...]
    escape_skills: tuple[Modifier, ...]
    seals: Seals
    status: Status = "open"
    ruling: str | None = None
    # The moderator who ruled had a stake in the plot, because every moderator had one.
    own_interest: bool = False
    attempt: int | None = None

    @property
    def owner(self) -> int:
        return self.target

    @property
    def by_proxy(self) -> bool:
        return self.hireling or self.proxy is not None

    @property
    def hand(self) -> int | None:
        """The character who makes the attempt. It is None for a hireling, who becomes a character only if caught."""
        return self.proxy if self.by_proxy else self.assassin

    @property
    def plotters(self) -> set[int]:
        return {self.assassin, self.proxy or self.assassin, *self.accomplices}

    @property
    def people(self) -> set[int]:
        return {self.target, *self.plotters, *self.asked}

    def still_has(self, person: Character, engine: int = ENGINE) -> bool:
        """Whether a plotter is still in the plot.

        One who has changed player is not, since the new player never agreed.
        """
        return engine < 3 or (person.player_since or 0) < self.id

    def standing(self, people: Mapping[int, Character], engine: int = ENGINE) -> Status | Literal["void"]:
        """The plot's status now.

        A death or a change of player voids a plot without an event, because such an event would reveal it.
        """
        needed = (people.get(id) for id in (self.target, self.assassin, self.hand) if id)
        unbroken = all(
            person
            and person.alive
            and (person.revived or 0) < self.id
            and (person.id == self.target or self.still_has(person, engine))
            for person in needed
        )
        return "void" if self.status == "open" and not unbroken else self.status

    @property
    def still_open(self) -> bool:
        return self.status == "open"


@fact("plot_filed")
class PlotFiled(Fact, frozen=True):
    plot: Plot

    def apply(self, state: State) -> None:
        state[Plot].put(self.plot)

    def tell(self) -> Telling:
        why = f": “{self.plot.reason}”" if self.plot.reason else "."
        return (who(self.plot.assassin), " plotted to kill ", who(self.plot.target), why)


class PlotChanged(Fact, frozen=True):
    plot: int
    seals: Seals

    def change(self, state: State, **changes: object) -> None:
        plot = state[Plot][self.plot]
        state[Plot].put(structs.replace(plot, seals=plot.seals + self.seals, **changes))


@fact("accomplice_answered")
class AccompliceAnswered(PlotChanged, frozen=True):
    accomplice: int
    target: int
    joins: bool

    def apply(self, state: State) -> None:
        plot = state[Plot][self.plot]
        asked, joined = (tuple(id for id in ids if id != self.accomplice) for ids in (plot.asked, plot.accomplices))
        self.change(state, asked=asked, accomplices=(*joined, self.accomplice) if self.joins else joined)

    def tell(self) -> Telling:
        answer = " joined the plot against " if self.joins else " would have no part in the plot against "
        return (who(self.accomplice), answer, who(self.target), ".")


@fact("plot_reviewed")
class PlotReviewed(PlotChanged, frozen=True):
    setting: Setting
    frozen: Moment
    accomplices: tuple[int, ...]

    def apply(self, state: State) -> None:
        self.change(state, setting=self.setting, frozen=self.frozen, accomplices=self.accomplices)


@fact("plot_closed")
class PlotClosed(PlotChanged, frozen=True):
    target: int
    status: Status
    ruling: str | None = None
    own_interest: bool = False
    attempt: int | None = None

    def apply(self, state: State) -> None:
        self.change(state, status=self.status, ruling=self.ruling, own_interest=self.own_interest, attempt=self.attempt)

    def tell(self) -> Telling:
        how = f"approved, and {'succeeded' if self.status == 'killed' else 'failed'}" if self.attempt else self.status
        flag = " The moderator had a stake in it." if self.own_interest else ""
        why = f": “{self.ruling}”{flag}" if self.ruling else "."
        return ("The plot against ", who(self.target), f" was {how}{why}")


def open_plots(state: State) -> list[Plot]:
    """The open plots, in the order in which they will be resolved."""
    filed, people = state[Plot].where("status", "open"), state[Character].rows
    waiting = (plot for plot in filed if plot.standing(people, state.engine) == "open")
    return sorted(waiting, key=lambda plot: (plot.frozen, plot.id))


class OnPlot(Action):
    """A step in a plot, which stays as secret as the plot."""

    AFFECTS = ("hostile",)
    MAY_BE_SECRET = True

    plot: PlotId

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return state[Plot][self.plot].audience

    def admit(self, state: State, actor: Actor) -> None:
        super().admit(state, actor)
        if self.on_behalf_of:
            require_judge(state[Plot][self.plot].audience, actor)

    def require_open(self, state: State) -> Plot:
        plot = state[Plot][self.plot]
        standing = plot.standing(state[Character].rows, state.engine)
        ends = {
            "void": "is void, since someone in it has died or changed player",
            "killed": "has been rolled",
            "failed": "has been rolled",
        }
        require(standing == "open", "plot_closed", f"That plot {ends.get(standing, f'was {standing}')}.", "plot")
        return plot
