"""Making a finished plot public."""

from domain.core.actions import action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.unsealing import Unsealing
from domain.dynasty.people import Character, who
from domain.intrigue.attempt import Attempt
from domain.intrigue.plots import Plot, PlotId


@fact("plotters_exposed")
class PlottersExposed(Fact, frozen=True):
    attempt: int
    plot: int
    target: int
    assassin: int
    attackers: tuple[int, ...]
    by_proxy: bool

    def apply(self, state: State) -> None:
        master = self.assassin if self.by_proxy else None
        state[Attempt].edit(self.attempt, attackers=self.attackers, master=master, plot=self.plot)

    def tell(self) -> Telling:
        return ("It came out that ", who(self.assassin), " was behind the attempt on ", who(self.target), ".")


@action("unseal_plot", "moderator")
class UnsealPlot(Unsealing):
    """Make a finished plot public: who was in it, their reason, their items and every modifier."""

    plot: PlotId

    def find(self, state: State) -> Plot:
        return state[Plot][self.plot]

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        still_open = self.find(state).standing(state[Character].rows, state.engine) == "open"
        require(not still_open, "plot_open", "Approve or reject the plot before unsealing it.", "plot")

    def decide(self, scene: Scene) -> None:
        super().decide(scene)
        plot = self.secret(scene.state)
        assert isinstance(plot, Plot)
        if attempt := scene.state[Attempt].get(plot.attempt):
            attackers = attempt.attackers or tuple(id for id in (plot.hand, *plot.accomplices) if id)
            scene.record(PlottersExposed(attempt.id, plot.id, plot.target, plot.assassin, attackers, plot.by_proxy))
