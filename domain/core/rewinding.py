"""The facts of a correction: a roll is amended, the year goes back to its action, and each action is played again."""

from domain.core.action_labels import label_in_a_sentence
from domain.core.actors import Audience
from domain.core.dice import Modifier, Rolled, family_of
from domain.core.facts import Fact, Mention, Prose, Sealed, SealedStep, Telling, fact
from domain.core.history import PastAction
from domain.core.purposes import purpose_named
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.undoing import Struck


@fact("roll_amended")
class RollAmended(Fact, frozen=True):
    """How a roll is to go when its action is played again, in this replay and in any later one."""

    action: int
    roll: int
    added: Modifier | None = None
    # The modifier goes to every roll of the same kind that the same side made in the action.
    every_roll: bool = False
    voided: bool = False
    overruled: bool = False

    def apply(self, state: State) -> None:
        past = state.past(self.action)
        roll = next(roll for roll in past.rolls if roll.id == self.roll)
        if self.added:
            keys = _alike(past, roll, state.current.engine) if self.every_roll and not past.secret else [roll.key]
            state.amend(past.id, added=past.added | {key: (*past.added.get(key, ()), self.added) for key in keys})
        if self.voided:
            state.amend(past.id, voided=tuple(die.key for die in roll.dice))
        if self.overruled:
            state.amend(past.id, overruled=(*past.overruled, roll.key))


def _alike(past: PastAction, roll: Rolled, engine: int) -> list[str]:
    """The keys that reach every such roll of the same side. Engine 2 reached both sides."""
    same_purpose = [other for other in past.rolls if other.purpose == roll.purpose]
    if engine < 3:
        return sorted({family_of(other.key) for other in same_purpose})
    if purpose_named(roll.purpose).among_rivals:
        return [other.key for other in same_purpose if other.character == roll.character]
    return [family_of(roll.key)]


@fact("rewound")
class Rewound(Fact, frozen=True):
    to: int
    # The action does not happen at all.
    without_it: bool = False

    def apply(self, state: State) -> None:
        ruling = state.current
        state.amend(ruling.id, rewound=True)
        # A sealed ruling belongs to the secret that it rules on, and is unsealed together with it.
        state.amend(self.to, seals=state.past(self.to).seals + ruling.seals)
        state.rewind(self.to)


@fact("replayed")
class Replayed(Fact, frozen=True):
    """The events up to the next of these are this action's, decided again. With no action, the replay is over."""

    action: int | None = None

    def apply(self, state: State) -> None:
        state.replay(self.action)


def action_called(id: int, name: str, member: int | None) -> Telling:
    """It mentions the member, so that they are told."""
    whose: Telling = (" by ", Mention("member", member)) if member else ()
    return (f"Action {id} ({label_in_a_sentence(name)})", *whose)


@fact("action_dropped")
class ActionDropped(Fact, frozen=True):
    """It is sealed if the action was."""

    LASTING = True

    action: int
    name: str
    member: int | None
    why: Prose
    # Set only for a public action, which readers then see struck out.
    ruling: int | None = None

    def apply(self, state: State) -> None:
        state.amend(self.action, fell=True)
        if self.ruling and self.action not in state[Struck]:
            state[Struck].put(Struck(self.action, self.ruling, self.why))

    def tell(self) -> Telling:
        return (*action_called(self.action, self.name, self.member), f" no longer stands: {self.why}")


@fact("blank")
class Blank(Fact, frozen=True):
    """A sealed part that says nothing."""


def drop(scene: Scene, past: PastAction, why: str, ruling: int, steps: tuple[int, ...]) -> None:
    """Tell an action's player that it fell. A secret one seals `steps` of so many parts, whether or not it tells."""
    order, audience = past.order, past.audience or Audience()
    told: list[Fact] = []
    if order and not past.fell:
        told = [ActionDropped(past.id, order.name, order.author, why, None if past.secret else ruling)]
    if not past.secret:
        for fact_told in told:
            scene.record(fact_told)
        return
    for parts in steps or (1,) * len(told):
        facts, told = [*told, *[Blank()] * parts][:parts], []
        scene.record(SealedStep(), sealed=tuple(Sealed(audience, each) for each in facts))
