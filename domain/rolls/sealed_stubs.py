"""The public audit of a blind roll. At first it can check only the roll's number, and after unsealing also its dice."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import structs

from domain.core.actions import action_of
from domain.core.actors import Actor, Audience
from domain.core.dice import Dice, Die, Rolled, Workings
from domain.core.draws import DrawSecret
from domain.core.lookups import Lookup
from domain.core.opened import Opened
from domain.core.orders import ActionTaken, Order
from domain.core.revising import SecretAmended, altered
from domain.core.rewinding import Blank
from domain.core.scene import Scene
from domain.core.sealed_stubs import UNKNOWN, Claims, SealedActionStub, bound
from domain.core.state import State
from domain.disputes.filing import Dispute
from domain.rolls.blind import BlindRoll, RollBlind
from domain.rolls.free_rolls import whole_purpose
from domain.rolls.requests import parse
from domain.rolls.throwing import Throw

UNCALLED_FOR = "The dice that it opens are not those that its order called for."

Throwing = Callable[[str, int], Die]
BLIND_ROLLS: Lookup[str, Callable[[Any, Rolled, int | None, int, Throwing], str]] = Lookup(
    lambda subject: subject.blind_rolls
)
"""By action: the outcome of its order, from the workings' modifiers, the year, the engine and a way to throw dice."""


class BlindRollStub(SealedActionStub):
    ROLLS = True

    def blind_for(self, state: State, actor: Actor) -> Audience | None:
        return UNKNOWN

    def decide(self, scene: Scene) -> None:
        shown = Rolled(scene.next_roll, "blind", None, (), "sealed")
        self._claims.require_as_before(shown)
        scene.seal(UNKNOWN, Blank(), cause=scene.record_veiled(shown, shown, UNKNOWN))


def a_blind_roll(state: State, claims: Claims) -> SealedActionStub | None:
    return BlindRollStub.of(claims) if any(roll.purpose == "blind" for roll in claims.all(Rolled).values()) else None


def free_roll_outcome(asked: RollBlind, roll: Rolled, year: int | None, engine: int, throw: Throwing) -> str:
    purpose = whole_purpose(asked.expression, asked.purpose, engine)
    bound((roll.note, roll.character) == (purpose, asked.character), "It opens a roll that was not asked for.")
    return Throw(parse(asked.expression, engine), lambda index, sides: throw(f"free/{index}", sides)).outcome


def _face(claimed: dict[str, int], label: str, sides: int) -> int:
    bound(label in claimed, UNCALLED_FOR)
    return claimed[label]


def require_free_roll(roll: Rolled, expression: str, engine: int, action: int, opened: Opened) -> None:
    """For an action that was never played again: its blind roll has the dice and the outcome of this expression."""
    draws = [secret.number for event, secret in opened.all(DrawSecret) if event.action == action]
    bound(draws, "It leaves the secret of its draw sealed.")
    dice = Dice(partial(_face, {die.label: die.value for die in roll.dice}), draws[0], {}, engine, sealed=True)
    outcome = Throw(parse(expression, engine), lambda index, sides: dice.roll(f"free/{index}", sides)).outcome
    bound(tuple(dice.rolled.values()) == roll.dice, UNCALLED_FOR)
    bound(outcome == roll.outcome, "The dice that it opens do not give its outcome.")


def agrees_with_its_order(state: State, blind: BlindRoll, opened: Opened) -> None:
    """Checks an unsealed blind roll by rolling each of its runs again.

    The hash chain has already checked the dice of open draws.
    """
    taken, order = next((event, order) for event, order in opened.all(Order) if event.position == blind.id)
    assert isinstance(taken.fact, ActionTaken)
    engine, runs = taken.fact.engine, opened.all(Workings)
    draws = {event.action: secret.number for event, secret in opened.all(DrawSecret)}
    bound(runs and runs[-1][1].whole.id == blind.roll, "It leaves the workings of its roll sealed.")
    kept: dict[str, Die] = {}
    amendments = {event.action: amended.alterations for event, amended in opened.all(SecretAmended)}
    for event, workings in runs:
        order = structs.replace(order, input=altered(order.input, amendments.get(event.action, ())))
        roll, remedies = workings.whole, [dispute.remedy for dispute in state[Dispute].where("ruling", event.action)]
        bound(event.action in draws, "It leaves the secret of its draw sealed.")
        if order.name not in BLIND_ROLLS and engine == 1 and remedies:
            continue  # a ruling of engine 1 was a secret of its own, which opens no order for the roll
        # The dice are set up as they were in play, and show the faces that the workings claim.
        claimed = {die.label: die.value for die in roll.dice}
        replayed = blind.id if remedies or event.action in amendments else None
        kept = {} if "voided" in remedies else kept
        dice = Dice(partial(_face, claimed), draws[event.action], kept, engine, sealed=True, replayed=replayed)
        outcome = BLIND_ROLLS[order.name](action_of(order, engine), roll, taken.year, engine, dice.roll)
        bound(tuple(dice.rolled.values()) == roll.dice, UNCALLED_FOR)
        bound(outcome == roll.outcome, "The dice that it opens do not give its outcome.")
        kept |= dice.rolled
