"""The murder of a commander gives their army a penalty, in that one battle."""

from domain.core.dice import Modifier
from domain.core.facts import Fact, Telling, fact
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character, Dynasty, who
from domain.intrigue.module import IntrigueRules
from domain.intrigue.plots import Plot


@record("battle_penalty", listed_as="battle_penalties")
class BattlePenalty(Record, frozen=True):
    """The penalty that an army took in a battle because one of its people was assassinated."""

    HISTORY_OR_RULES = True

    year: int
    battle: str
    army: str
    victim: int
    penalty: int


@fact("army_shaken")
class ArmyShaken(Fact, frozen=True):
    loss: BattlePenalty

    def apply(self, state: State) -> None:
        state[BattlePenalty].put(self.loss)

    def tell(self) -> Telling:
        loss = self.loss
        return ("With ", who(loss.victim), f" dead, the army of {loss.army} rolls at {loss.penalty} in {loss.battle}.")


def army_of(state: State, commander: Character) -> str:
    """What an army is called unless someone says otherwise."""
    return (state[Dynasty].get(commander.dynasty) or commander).name


def shake_the_army(scene: Scene, plot: Plot, cause: int) -> None:
    state, setting = scene.state, plot.setting
    if (
        setting.battle
        and setting.rank
        and (penalty := IntrigueRules.of(state).plot_tables.battle_penalties.get(setting.rank))
    ):
        army = setting.army or army_of(state, state[Character][plot.target])
        loss = BattlePenalty(state[BattlePenalty].next_id, state.year, setting.battle, army, plot.target, penalty)
        scene.record(ArmyShaken(loss), cause)


def losses(state: State, battle: str, army: str) -> tuple[Modifier, ...]:
    return tuple(
        Modifier("Commander murdered", loss.penalty, f"{state[Character][loss.victim].name} died in {loss.battle}")
        for loss in state[BattlePenalty].where("year", state.year)
        if (loss.battle.casefold(), loss.army.casefold()) == (battle.casefold(), army.casefold())
    )
