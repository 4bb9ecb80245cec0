"""Comparing a year that is played again with the run that was taken back."""

from msgspec import Struct
from msgspec.structs import replace

from domain.core.actions import Ruling
from domain.core.facts import Fact, fact
from domain.core.held_dice import kept_dice
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.undoing import Struck
from domain.disputes.looking_back import openly_asked_in
from domain.dynasty.people import Character, Dynasty
from domain.year_undo.taking_back import UndoneYear, fates_of


class Difference(Struct, frozen=True):
    character: int
    purpose: str
    was: str | None
    now: str | None
    rulings: tuple[int, ...]


@record("replay")
class Replay(Record, frozen=True):
    """How a year that was played again differed from its undone run.

    Its id is the id of the turn that played it again.
    """

    HISTORY_OR_RULES = True

    differences: tuple[Difference, ...]
    # How many dice were new in this run, and how many kept dice were rescaled for a table with other sides. Engine 1
    # did not count them.
    new_dice: int | None = None
    rescaled: int = 0


@fact("year_replayed")
class YearReplayed(Fact, frozen=True):
    replay: Replay

    def apply(self, state: State) -> None:
        state[Replay].put(self.replay)


def compare_with_the_first_run(scene: Scene) -> None:
    state = scene.state
    undone_years = state[UndoneYear].where("year", state.year)
    if not undone_years:
        return
    first, again = undone_years[-1].fates, fates_of(state, state.rolled, state.journal)
    rulings = [
        (past.id, asked)
        for past in (*state.last_year, *state.history)
        if past.id > undone_years[-1].id
        and past.id not in state[Struck]
        and isinstance(asked := openly_asked_in(past), Ruling)
    ]
    differences = []
    for label in {**first, **again}:
        was, now = first.get(label), again.get(label)
        fate = now or was
        if fate and (was and was.gist) != (now and now.gist) and fate.character in state[Character]:
            heirs = [each.heir for each in (was, now) if each and each.heir]
            behind = _rulings_on(state[Character][fate.character], heirs, rulings)
            differences.append(
                Difference(
                    fate.character, fate.purpose, was.outcome if was else None, now.outcome if now else None, behind
                )
            )
    if state.awaiting and state.awaiting[-1].engine >= 3:
        differences = _after_a_correction(differences, state.once_made[scene.action], state.awaiting[-1].id)
    replay, kept = Replay(scene.action, tuple(differences)), kept_dice(state)
    if state.engine >= 2 and scene.dice:
        new = sum(kept.get(key) != die for key, die in scene.dice.rolled.items())
        replay = Replay(replay.id, replay.differences, new, len(scene.dice.rescaled))
    scene.record(YearReplayed(replay))


def _after_a_correction(differences: list[Difference], made: list[Record], correction: int) -> list[Difference]:
    """Updates the causes of the differences after a correction.

    Old differences keep their rulings, and new ones get this one.
    """
    earlier = (each for replay in made if isinstance(replay, Replay) for each in replay.differences)
    causes = {replace(each, rulings=()): each.rulings for each in earlier}
    return [replace(each, rulings=causes.get(replace(each, rulings=()), (correction,))) for each in differences]


def _rulings_on(person: Character, heirs: list[int], rulings: list[tuple[int, Ruling]]) -> tuple[int, ...]:
    """The rulings that may explain a character's changed fate.

    These are the ones that name the character, their house, a spouse or an heir. If there are none, they are the ones
    that name nobody.
    """
    near = {(Character.KIND, id) for id in (person.id, *person.spouses, *heirs)} | {(Dynasty.KIND, person.dynasty)}
    named = [id for id, ruling in rulings if any((mention.kind, mention.id) in near for mention in ruling.named)]
    return tuple(named or [id for id, ruling in rulings if not ruling.named])
