"""What a ruling would change, in the game's words, as far as the asker may know."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from application.subjects import PurseChange, subjects
from domain.campaign.order import aftermath
from domain.core.actions import Action, Ruling
from domain.core.actors import Actor
from domain.core.dice import Faces, Rolled
from domain.core.facts import Fact, Mention, Telling
from domain.core.history import PastAction
from domain.core.playing import trying
from domain.core.rewinding import ActionDropped, Replayed
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.undoing import Undone
from domain.dynasty.people import who
from projections.reading.told import Told

# A made-up die comes from no draw.
UNROLLED = 0


class Run(Struct):
    """One way that the action could go."""

    told: Counter[Told]
    # The earlier actions whose lines may change, because they are played again or undone.
    revisited: list[int]
    falls: list[ActionDropped]
    rolls: list[Telling]
    new_dice: list[Telling]
    purses: list[PurseChange]
    # A sealed action that the asker may not know of could go otherwise, so nothing from there on is shown.
    stops_at: int | None
    # Whether any of the actions that it revisits is sealed from the asker.
    hides: bool
    # What to call the records that exist only in this run.
    titles: dict[Mention, str]


def _visible(scene: Scene, viewer: Actor) -> Iterator[tuple[int | None, Fact]]:
    origin = None
    for event in scene.events:
        origin = event.fact.action if isinstance(event.fact, Replayed) else origin
        yield origin, event.fact
        yield from ((origin, part.fact) for part in event.sealed if part.audience.admits(viewer))


def _roll_of(roll: Rolled) -> Telling:
    return (roll.note or roll.purpose.replace("_", " "), *((" for ", who(roll.character)) if roll.character else ()))


def _changed_rolls(was: PastAction, now: PastAction) -> Iterator[Telling]:
    def result(roll: Rolled) -> str:
        total = "" if roll.total is None or str(roll.total) in roll.outcome else f" ({roll.total})"
        return f"{roll.outcome.replace('_', ' ')}{total}"

    old, new = ({roll.key: roll for roll in past.rolls} for past in (was, now))
    for key, roll in old.items():
        if key not in new:
            yield (f"Roll {roll.id}, ", *_roll_of(roll), ", is no longer made.")
        elif any(die.draw == UNROLLED for die in new[key].dice):
            yield (f"Roll {roll.id}, ", *_roll_of(roll), ", is rolled again.")
        elif result(roll) != result(new[key]):
            yield (f"Roll {roll.id}, ", *_roll_of(roll), f", goes from “{result(roll)}” to “{result(new[key])}”.")


def _new_dice(past: PastAction) -> Iterator[Telling]:
    for roll in past.rolls:
        if fresh := [f"d{die.sides}" for die in roll.dice if die.draw == UNROLLED]:
            yield (f"{', '.join(fresh)}: ", *_roll_of(roll))


def _purses(state: State) -> list[PurseChange]:
    return [change for subject in subjects() for changes in subject.purse_changes for change in changes(state)]


def run(state: State, action: Action, viewer: Actor, faces: Faces) -> Run:
    before = {past.id: past for past in state.history}
    with trying(state, action, viewer, faces, aftermath) as scene:
        facts = list(_visible(scene, viewer))
        again = [fact.action for _, fact in facts if isinstance(fact, Replayed) and fact.action in before]
        undone = [fact.action for _, fact in facts if isinstance(fact, Undone)]
        hidden = {id for id in (*again, *undone) if (known_to := before[id].audience) and not known_to.admits(viewer)}
        stops_at = next((id for id in again if id in hidden and before[id].rolls), None)
        shown = [id for id in again if id not in hidden and (stops_at is None or id < stops_at)]
        if stops_at:  # what the ruling says after the replay, such as which rolls are void, depends on all of it
            facts = facts[: facts.index((None, Replayed()))]
        origins = {None, *shown, *([] if stops_at else [scene.action])}
        facts = [(origin, fact) for origin, fact in facts if origin in origins]
        made = (change for change in state.changes() if change.before is None and change.after)
        return Run(
            Counter(
                Told(None if fact.LASTING else origin, fact.TYPE, telling)
                for origin, fact in facts
                if not isinstance(fact, ActionDropped) and (telling := fact.tell())
            ),
            shown + undone,
            [fact for _, fact in facts if isinstance(fact, ActionDropped)],
            [line for id in shown for line in _changed_rolls(before[id], state.past(id))],
            [line for id in shown for line in _new_dice(state.past(id))],
            _purses(state) if isinstance(action, Ruling) and not stops_at else [],
            stops_at,
            bool(hidden),
            {Mention(change.kind, change.id): change.after.title for change in made if change.after},
        )
