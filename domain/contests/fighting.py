"""Playing a contest out, round by round, and its record."""

from msgspec import Struct

from domain.contests.match import SIDES, Ending, Match, Position, Tally, leader_by
from domain.core.dice import Rolled, total_of
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character, who
from domain.formulas.values import FormulaDice
from domain.tables.rollers import Roller
from domain.tables.rolling import roll_named
from domain.tables.tables import NamedTableRules

PURPOSE = "contest_round"


class Round(Struct, frozen=True):
    totals: tuple[int, ...]
    # A side whose formula rolled no dice has no roll.
    rolls: tuple[int | None, ...]
    outcome: str
    # As they stood after it.
    counters: Tally


@record("contest")
class Contest(Record, frozen=True):
    kind: str
    name: str
    year: int
    pair: tuple[int, int]
    counters: tuple[str, ...]
    rounds: tuple[Round, ...]
    winner: int | None

    @property
    def title(self) -> str:
        return self.kind

    @property
    def identity(self) -> tuple[int, int]:
        return self.pair

    @property
    def still_open(self) -> bool:
        return False


@fact("contest_fought")
class ContestFought(Fact, frozen=True):
    contest: Contest
    # It is a part of something larger, which tells of it.
    quiet: bool = False

    def apply(self, state: State) -> None:
        state[Contest].put(self.contest)

    def tell(self) -> Telling | None:
        held, (one, other) = self.contest, self.contest.pair
        if self.quiet:
            return None
        rounds = f" after {len(held.rounds)} rounds" if len(held.rounds) > 1 else ""
        if held.winner is None:
            result: Telling = (who(one), " and ", who(other), " drew")
        else:
            result = (who(held.winner), " beat ", who(other if held.winner == one else one))
        return (*result, " in ", Mention(Contest.KIND, held.id), f"{rounds}.")


def _round(scene: Scene, match: Match, at: Position, label: str) -> tuple[Round, Ending | None]:
    kind, pair = match.kind, match.pair
    dice = [FormulaDice(scene, f"{label}/{at.round}/{person.id}") for person in pair]
    rolled = [match.value(kind.roll, side, at, dice[side]) for side in SIDES]
    added = [match.bonuses(side) + (scene.added(dice[side].dice[0]) if dice[side].dice else ()) for side in SIDES]
    totals = tuple(rolled[side] + total_of(added[side]) for side in SIDES)
    lead = totals[0] - totals[1]
    row, rolls = kind.row(abs(lead)), list[int | None]()
    scores = " and ".join(f"{person.name} has {total}" for person, total in zip(pair, totals, strict=True))
    for side, person in enumerate(pair):
        rolls.append(scene.next_roll if dice[side].dice else None)
        if id := rolls[side]:
            outcome = "wins" if leader_by(lead) == side else "loses" if lead else "ties"
            rows = (f"{kind.roll} came to {rolled[side]}", f"In round {at.round}, {scores}: {row.outcome}")
            thrown = tuple(dice[side].dice)
            scene.record(
                Rolled(id, PURPOSE, person.id, thrown, outcome, rows, added[side], totals[side], note=kind.name)
            )
    tally, ending = match.after(at.tally, at.round, lead)
    return Round(totals, tuple(rolls), row.outcome, tally), ending


def fight(scene: Scene, match: Match, label: str) -> tuple[Contest, Ending]:
    """Every round is rolled at once. The tables that follow are left to `roll_after`."""
    state, kind, (one, other) = scene.state, match.kind, match.pair
    rounds, tally, ending = list[Round](), match.start(), None
    while ending is None:
        played, ending = _round(scene, match, Position(tally, len(rounds) + 1), label)
        rounds.append(played)
        tally = played.counters
    held = Contest(
        id=state[Contest].next_id,
        kind=kind.name,
        name=f"{kind.name}: {one.name} against {other.name}",
        year=state.year,
        pair=(one.id, other.id),
        counters=tuple(kind.counters),
        rounds=tuple(rounds),
        winner=None if ending.winner is None else match.pair[ending.winner].id,
    )
    scene.record(ContestFought(held, quiet=bool(match.part_of)))
    return held, ending


def roll_after(scene: Scene, name: str, person: Character, label: str) -> None:
    if table := NamedTableRules.of(scene.state).table_named(name):
        roll_named(scene, table, Roller(person.id, person.dynasty), f"{label}/after/{person.id}", asked=True)
