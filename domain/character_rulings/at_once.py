"""Undoing a death by ruling, if it was the latest change to the game. Every record then goes back exactly as it was."""

from domain.character_rulings.restoring import MoneyRestored
from domain.core.facts import Fact, Telling, fact
from domain.core.history import PastAction
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character, who
from domain.economy.records import Store
from domain.realm.treasury import Treasury, balance


@fact("death_undone")
class DeathUndone(Fact, frozen=True):
    character: int
    # The ruling that killed them.
    action: int

    def apply(self, state: State) -> None:
        state.undo(state.past(self.action))

    def tell(self) -> Telling:
        return (who(self.character), " lives after all, and everything that the death changed is as it was before.")


def _gains(state: State, killing: PastAction) -> dict[int, int]:
    purses = ((id, was) for (kind, id), was in killing.before.items() if kind == Treasury.KIND)
    return {id: balance(state, id) - getattr(was, "balance", 0) for id, was in purses}


def latest_killing(state: State, id: int) -> PastAction | None:
    """The ruling that killed this character, if nothing has changed since.

    Any secret action counts as a change, since a public audit cannot tell.
    """
    latest = next((past for past in reversed(state.history) if past.secret or past.before), None)
    if state.engine < 3 or not latest or latest.secret or not latest.order:
        return None
    was = latest.before.get((Character.KIND, id))
    killed = latest.order.name == "kill_character" and isinstance(was, Character) and was.alive
    # Goods that passed to another house must be returned by payments. Only `restore` does that, so leave such a death
    # to it.
    left_goods = any(kind == Store.KIND for kind, _ in latest.before)
    return latest if killed and not left_goods and sum(_gains(state, latest).values()) == 0 else None


def undo_killing(scene: Scene, id: int, killing: PastAction) -> None:
    """The money goes back by payments, so that every statement still adds up."""
    reason = f"The estate of {scene.state[Character][id].name}, restored"
    for holder, gain in sorted(_gains(scene.state, killing).items(), key=lambda each: (-each[1], each[0])):
        if gain and holder != id:
            payer, payee = (holder, id) if gain > 0 else (id, holder)
            scene.record(MoneyRestored(payer, payee, abs(gain), reason))
    scene.record(DeathUndone(id, killing.id))
