"""Keeping the dice of actions that are undone along with a month or a year, so that nobody gets a reroll."""

from collections.abc import Container, Hashable

from msgspec import Struct

from domain.core.actions import Action, action_of
from domain.core.dice import Die
from domain.core.facts import Fact, fact
from domain.core.history import PastAction
from domain.core.lookups import declared
from domain.core.records import RECORDS, Key, Record, record
from domain.core.scene import Scene
from domain.core.state import ONLY, State
from domain.core.years import Month, Turn


def passed_time(past: PastAction) -> bool:
    return any(kind in (Month.KIND, Turn.KIND) for kind, _ in past.made)


@record("kept_dice", lasting=True)
class KeptDice(Record, frozen=True):
    """The dice of years that were taken back. They show the same faces when the year is played again."""

    HISTORY_OR_RULES = True

    dice: dict[str, Die]


def kept_dice(state: State) -> dict[str, Die]:
    kept = state[KeptDice].get(ONLY)
    return kept.dice if kept else {}


@fact("dice_kept")
class DiceKept(Fact, frozen=True):
    """Keeps the dice of a month. They are labelled by date, so whichever action next plays that month gets them."""

    action: int

    def apply(self, state: State) -> None:
        state[KeptDice].put(KeptDice(ONLY, kept_dice(state) | state.past(self.action).every_die))


class NamedRecord(Struct, frozen=True):
    """A record that an undone action named."""

    kind: str
    id: int
    # Set only if the record was undone too. The next record with this identity takes its id.
    identity: str | None = None


@record("held_dice", lasting=True)
class HeldDice(Record, frozen=True):
    """The dice of a player's undone action, kept until the player sends it again. Its id is that action's."""

    HISTORY_OR_RULES = True

    name: str
    subjects: tuple[NamedRecord, ...]
    last_year: int
    dice: dict[str, Die]

    @property
    def of_one_contest(self) -> bool:
        """Whether all the labels name one contest, such as a battle.

        Any action that decides it then gets these dice.
        """
        prefixes = tuple(f"{each.kind}/{each.id}/" for each in self.subjects)
        return all(key.startswith(prefixes) for key in self.dice)

    def serves(self, action: Action) -> bool:
        named, own = {(each.kind, each.id) for each in action.named}, {(each.kind, each.id) for each in self.subjects}
        return self.of_one_contest or (self.name == action.NAME and (not own or bool(own & named)))


@fact("dice_held")
class DiceHeld(Fact, frozen=True):
    action: int
    name: str
    subjects: tuple[NamedRecord, ...]

    def apply(self, state: State) -> None:
        dice = state.past(self.action).every_die
        state[HeldDice].put(HeldDice(self.action, self.name, self.subjects, state.year + 1, dice))


@fact("held_dice_used")
class HeldDiceUsed(Fact, frozen=True):
    action: int

    def apply(self, state: State) -> None:
        state[HeldDice].remove(self.action)


def keeping(past: PastAction, undone: Container[Key], records: dict[Key, Record]) -> Fact | None:
    """The fact that keeps the dice of an action that is undone, or None if they cannot be kept.

    A secret action's cannot, nor those of a moderator, who could write a table to suit dice that are known.
    """
    if passed_time(past):
        return DiceKept(past.id)
    asked = action_of(past.order, past.engine) if past.order and not past.secret else None
    if asked is None or asked.PERMISSION != "player":
        return None
    subjects = []
    for key in sorted({(named.kind, named.id) for named in asked.named if named.kind in RECORDS}):
        if RECORDS[key[0]].ONLY_ASKS:
            continue
        if key not in undone:
            subjects.append(NamedRecord(*key))
        elif RECORDS[key[0]] in declared("returning"):
            subjects.append(NamedRecord(*key, repr(records[key].identity)))
        else:
            return None
    return DiceHeld(past.id, asked.NAME, tuple(subjects))


def _waiting(state: State) -> list[HeldDice]:
    return [held for held in state[HeldDice] if state.year <= held.last_year]


def id_for(state: State, kind: type[Record], identity: Hashable) -> int:
    """The id for a new record. If it repeats an undone record whose dice are held, it gets that record's id back."""
    fresh, wanted = state[kind].next_id, (kind.KIND, repr(identity))
    former = (each.id for held in _waiting(state) for each in held.subjects if (each.kind, each.identity) == wanted)
    return next((id for id in former if id not in state[kind]), fresh)


def dice_for(state: State, action: Action) -> dict[str, Die]:
    """The kept and held dice that must show their earlier faces if this new action rolls them."""
    held = [held.dice for held in _waiting(state) if held.serves(action)]
    return kept_dice(state) | {key: die for dice in reversed(held) for key, die in dice.items()}


def use_up_held_dice(scene: Scene) -> None:
    rolled = scene.dice.rolled if scene.dice else {}
    for held in scene.state[HeldDice]:
        if not held.of_one_contest and any(rolled.get(key) == die for key, die in held.dice.items()):
            scene.record(HeldDiceUsed(held.id))
