"""The attempt itself: a die to kill, a die to escape, and a die for what a captured proxy says."""

from msgspec import structs

from domain.core.dice import Die, Rolled, total_of
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.death import end_life
from domain.dynasty.people import Character, who
from domain.dynasty.skills import asset_bonuses
from domain.intrigue.battlefield import shake_the_army
from domain.intrigue.captivity import Captured, gaoler_for
from domain.intrigue.module import IntrigueRules
from domain.intrigue.odds import Odds
from domain.intrigue.plots import Kind, Plot
from domain.intrigue.questioning import question, take_stranger
from domain.rolls.chance import SIDES


@record("attempt", listed_as="attempts")
class Attempt(Record, frozen=True):
    """All that the public knows of an assassination."""

    HISTORY_OR_RULES = True

    year: int
    target: int
    kind: Kind
    killed: bool
    caught: bool
    roll: int
    # Those known to have been there in person.
    attackers: tuple[int, ...] = ()
    # Who sent the proxy, once that is known.
    master: int | None = None
    # The plot, once it is unsealed.
    plot: int | None = None

    @property
    def owner(self) -> int:
        return self.target


def named(ids: tuple[int, ...]) -> Telling:
    words: list[str | Mention] = []
    for number, id in enumerate(ids):
        words += [" and " if number == len(ids) - 1 else ", ", who(id)] if number else [who(id)]
    return tuple(words)


@fact("attempt_made")
class AttemptMade(Fact, frozen=True):
    attempt: Attempt

    def apply(self, state: State) -> None:
        state[Attempt].put(self.attempt)

    def tell(self) -> Telling:
        made = self.attempt
        deed = " struck down " if made.killed else " tried to kill "
        end = ", and did not get away." if made.caught else ", and got away."
        return (*(named(made.attackers) or ("An unknown hand",)), deed, who(made.target), end)

    @property
    def roll(self) -> int:
        return self.attempt.roll


@fact("master_named")
class MasterNamed(Fact, frozen=True):
    attempt: int
    proxy: int
    master: int
    # The proxy lives, and can testify in court.
    witness: bool
    roll: int

    def apply(self, state: State) -> None:
        state[Attempt].edit(self.attempt, master=self.master)

    def tell(self) -> Telling:
        end = " as their master, and lives to testify." if self.witness else " as their master."
        return ("Under questioning, ", who(self.proxy), " named ", who(self.master), end)


def make_attempt(scene: Scene, plot: Plot, odds: Odds) -> Attempt:
    """Every die is rolled before any is recorded, because the last can decide whether the first is sealed."""
    state = scene.state

    def roll(purpose: str) -> Die:
        return scene.roll(f"{state.year}/{purpose}/{plot.target}/0", SIDES)

    blow = roll("assassination")
    kill = odds.kill.plus(scene.added(blow))
    killed = kill.met_by(blow)
    flight = None if killed and plot.kind == "secret_open" else roll("escape")
    escape = odds.escape.plus(scene.added(flight) if flight else ())
    caught = flight is not None and not escape.met_by(flight)
    questioning = roll("questioning") if caught and plot.by_proxy else None
    # The master's assets cannot count, because the roll is public and they would give the master away.
    pressure, tables = asset_bonuses(state[Character][plot.target], "questioning"), IntrigueRules.of(state).plot_tables
    talks = questioning is not None and tables.confession(questioning.value + total_of(pressure)).talks

    seen = caught or plot.kind == "open" or (plot.kind == "secret_open" and not killed)
    exposed = talks if plot.by_proxy else seen
    hand = plot.hand or (take_stranger(scene) if (seen if state.engine >= 2 else caught) else None)
    attackers = (*([hand] if hand else []), *odds.accomplices) if seen else ()

    def record_roll(whole: Rolled, known_as: int | None, cause: int | None = None) -> int:
        if exposed:
            return scene.record(whole, cause)
        shown = Rolled(whole.id, whole.purpose, known_as, whole.dice, whole.outcome)
        return scene.record_veiled(whole, shown, plot.audience, cause)

    attempt = Attempt(state[Attempt].next_id, state.year, plot.target, plot.kind, killed, caught, scene.next_roll)
    struck = record_roll(kill.rolled(attempt.roll, "assassination", plot.target, blow, ("kills", "fails")), plot.target)
    escape_roll = scene.next_roll
    if flight:
        record_roll(
            escape.rolled(escape_roll, "escape", hand, flight, ("escapes", "caught")),
            hand if seen else None,
            struck,
        )
    made = scene.record(AttemptMade(structs.replace(attempt, attackers=attackers)), struck)

    # An attacker cannot be their own captor.
    if caught and (captor := _captor(state, plot)) and captor not in attackers:
        for captive in attackers:
            scene.record(Captured(captive, captor, "in the attempt", escape_roll), made)
    if killed:
        death = end_life(scene, plot.target, "by an assassin's hand", attempt.roll, made)
        shake_the_army(scene, plot, death)
    if questioning and hand:
        answer_roll = scene.next_roll
        answer, asked = question(scene, hand, questioning, pressure, made)
        if answer.talks:
            scene.record(MasterNamed(attempt.id, hand, plot.assassin, answer.lives, answer_roll), asked)
        if not answer.lives:
            end_life(scene, hand, "under questioning", answer_roll, asked)
    return attempt


def _captor(state: State, plot: Plot) -> int | None:
    """Who holds the attackers if they are caught.

    If the target dies, they pass to the heir with the rest of the estate.
    """
    chosen = state[Character].get(plot.setting.captor)
    return gaoler_for(state, chosen.id if chosen and chosen.alive else plot.target)
