"""Taking back the latest year. When it is played again it has the same dice, so taking it back is not a reroll."""

from msgspec import Struct

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.dice import Rolled
from domain.core.facts import CalendarYear, Fact, Telling, fact
from domain.core.fields import Year
from domain.core.held_dice import KeptDice, keeping, kept_dice, passed_time
from domain.core.history import MAX_PAST_ACTIONS, PastAction
from domain.core.purposes import purpose_named
from domain.core.records import Journal, Key, Record, record
from domain.core.refusals import require
from domain.core.rewinding import drop
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import ONLY, State
from domain.core.undoing import Struck, Undone
from domain.core.years import Turn
from domain.disputes.filing import Dispute, DisputeReopened, lapse_disputes
from domain.disputes.looking_back import find_roll, listed, standing_after
from domain.dynasty.people import Character, Dynasty
from domain.tables.asking import Sought
from domain.year_undo.locks import harmed, lock, touched_by


class TurnResult(Struct, frozen=True):
    character: int
    purpose: str
    outcome: str
    # Who succeeded, unless they were born in that very turn and so have a new id in each run.
    heir: int | None = None

    @property
    def gist(self) -> int | str:
        return self.heir or self.outcome


@record("retake", lasting=True)
class UndoneYear(Record, frozen=True):
    """A year that was taken back. Its id is the ruling's."""

    HISTORY_OR_RULES = True

    year: int
    # By the label of each roll's first die, or the house whose seat passed.
    fates: dict[str, TurnResult]
    # The characters whom the year changed. Their players know the outcome, so may not act for them until it is played
    # again.
    marked: tuple[int, ...]
    # The records that it changed, other than those that every turn does.
    touched: tuple[Key, ...] = ()


@fact("year_taken_back")
class YearTakenBack(Fact, frozen=True):
    year: int
    turn: int
    ruling: int

    def apply(self, state: State) -> None:
        turn = state.past(self.turn)
        # Keep the dice of earlier runs too, even if this run did not need them, because the next run may.
        dice = kept_dice(state)
        # Before engine 3 the dice of sieges were lost here, because their labels do not begin with the year.
        if state.current.engine < 3:
            dice = {key: die for key, die in dice.items() if key.startswith(f"{self.year}/")}
        state[KeptDice].put(KeptDice(ONLY, dice | turn.every_die))
        fates = fates_of(state, turn.rolls, turn.before)
        marked = {fate.character for fate in fates.values() if purpose_named(fate.purpose).chosen}
        marked |= {f.character for f in fates.values() if harmed(turn, state[Character].get(f.character))}
        state[UndoneYear].put(UndoneYear(self.ruling, self.year, fates, tuple(sorted(marked)), touched_by(turn)))

    def tell(self) -> Telling:
        year = CalendarYear(self.year)
        return ("The year ", year, " was taken back. Its dice will stand when it is played again.")


def fates_of(state: State, rolls: list[Rolled], before: Journal) -> dict[str, TurnResult]:
    """The outcome of each of a turn's rolls for a character, and each change of a house's head."""
    fates = {r.key: TurnResult(r.character, r.purpose, r.outcome) for r in rolls if r.character and r.dice}
    for was in sorted((was for was in before.values() if isinstance(was, Dynasty)), key=lambda house: house.id):
        now = state[Dynasty][was.id]
        if was.head and was.head != now.head:
            heir = state[Character].get(now.head)
            lasting = heir.id if heir and heir.born != state.year else None
            fates[f"succession/{was.id}"] = TurnResult(was.head, "succession", heir.name if heir else now.seat, lasting)
    return fates


@fact("year_reopened")
class YearReopened(Fact, frozen=True):
    """The year before is the present one again, and its rolls can be corrected."""

    def apply(self, state: State) -> None:
        state.amend(state.current.id, rewound=True)
        state.return_to_last_year()


def _left_a_mark(state: State, past: PastAction) -> bool:
    """Whether an action changed anything.

    A secret action counts if a replay would play it, since the public cannot tell more.
    """
    if past.secret:
        return not past.is_left_as_it_was
    # A table roll that changed nothing is not undone, and still counts towards its year's limit.
    return any(kind != Sought.KIND or state.engine < 3 for kind, _ in past.before)


def _kept_dice(state: State, since: list[PastAction]) -> dict[int, Fact | None]:
    """For each of these actions, the fact that keeps its dice for the next run, or None if there are none that can be
    kept.
    """
    made = {key for past in state.history for key in past.made}
    records = {key: was for past in state.history for key, was in past.before.items() if was and key in made}
    records |= {(kind, id): now for kind, id in made if (now := state.tables[kind].get(id))}
    return {past.id: keeping(past, made, records) if state.engine >= 3 else None for past in since if past.rolls}


@action("take_back_year", "moderator")
class TakeBackYear(Ruling):
    """Take back the latest turn, if it was run by mistake. Every die that it rolled stands when you advance again.

    Until the year is played again, a player cannot take an action that concerns someone who died, was left barren or
    took a birth roll in it. Nor can they change anything else that it changed, bring an army that marched into a
    battle, or pay from a purse that it took money from.

    Later actions are undone, and disputes over the year's rolls lapse. Free rolls, blind rolls and table rolls that did
    nothing stand. A later month, battle, duel or table roll keeps its dice until the end of the next year, and gets
    them again if it is repeated. A player may still choose not to repeat a roll that went badly. If that matters, take
    the action for them.

    Some dice cannot be kept: those of a plot, of a roll that only a moderator can ask for, or of a roll about something
    that is itself undone, such as a child born in the turn. Reverse such an action first.

    If you change the sides of a table's die, each kept die keeps its place in proportion, so a 5 on a d20 is a 23 on a
    d100. The new report lists whatever came out differently.
    """

    CONFIRMED = True

    year: Year
    """The year to take back, which is the present one."""
    undo_later_actions: bool = False
    """Also undo whatever has been done since the turn."""

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return rules.years

    def replayed(self) -> None:
        return None

    def check(self, state: State, actor: Actor) -> None:
        require(len(state[Turn]), "not_latest", "No year's turn has been run yet, so there is nothing to take back.")
        message = f"Only {state.rules.words.year(state.year)}, the present year, can be taken back."
        require(self.year == state.year, "wrong_year", message, "year")
        latest = state.history[0].id in state[Turn] and not state[UndoneYear].where("year", state.year + 1)
        message = f"Only the latest turn can be taken back, and only before {MAX_PAST_ACTIONS:,} further actions."
        require(latest, "not_latest", message)
        since = [past for past in standing_after(state, state.history[0].id) if _left_a_mark(state, past)]
        rerolled = [state.past(id) for id, kept in _kept_dice(state, since).items() if kept is None]
        message = (
            f"Taking the year back would be a reroll of {listed(rerolled)}, whose dice cannot be kept. "
            "Reverse each of those first, which the audit lists as a void, and then take the year back."
        )
        require(not rerolled, "rolled_since", message)
        message = (
            f"Since the turn there has been {listed(since)}. "
            "To undo these too, use “Take back year” and choose “Undo later actions”."
        )
        require(self.undo_later_actions or not since, "acted_since", message, "undo_later_actions")

    def decide(self, scene: Scene) -> None:
        state = scene.state
        turn, since = state.history[0], [past for past in state.history[1:] if _left_a_mark(state, past)]
        if state.engine >= 3:
            self._lock_and_keep_dice(scene, turn, [past for past in since if past.id not in state[Struck]])
        for past in reversed(since):
            standing = past.id not in state[Struck]
            undone = scene.record(Undone(past.id, scene.action, self.reason))
            if standing:
                drop(
                    scene,
                    past,
                    f"The year {scene.state.rules.words.year(self.year)} was taken back.",
                    scene.action,
                    (1,),
                )
            for dispute in state[Dispute].where("ruling", past.id):
                if find_roll(state, dispute.roll) is None:  # it was rolled before this year, and so outlasts it
                    scene.record(DisputeReopened(dispute.id), undone)
        taken = scene.record(YearTakenBack(self.year, turn.id, scene.action))
        scene.record(Undone(turn.id, scene.action, self.reason), taken)
        lapse_disputes(scene)
        scene.record(YearReopened(), taken)

    def _lock_and_keep_dice(self, scene: Scene, turn: PastAction, since: list[PastAction]) -> None:
        """Locks the results of the turn and of each later month and roll, since everyone has seen them, and keeps their
        dice.
        """
        for past in (turn, *since):
            if passed_time(past) or past.rolls:
                scene.record(lock(scene.state, past, until=past if passed_time(past) else turn))
        for kept in filter(None, _kept_dice(scene.state, since).values()):
            scene.record(kept)
