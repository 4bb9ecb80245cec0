"""Drawing the bracket and fighting its bouts: a die and a skill each, or one of the game's own contests."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from domain.contests.fighting import fight, roll_after
from domain.contests.match import Match
from domain.contests.rules import ContestRules
from domain.core.actions import Rolling, action
from domain.core.actors import Actor
from domain.core.dice import Modifier, Rolled, nonzero, total_of
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.death import end_life
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character
from domain.dynasty.skills import asset_bonuses, bonus_from, roll_bonuses
from domain.economy.books import Books
from domain.rolls.chance import SIDES, Chance
from domain.tourneys.hosting import OnTourney
from domain.tourneys.module import skill_in
from domain.tourneys.tourneys import Bout, BoutFought, BracketDrawn, Slot, Tourney, can_appear, end_tourney, round_name

LOTS = 10_000
Through = Literal["the_final", "one_round", "the_draw"]


def _present(state: State, id: Slot) -> bool:
    person = state[Character].get(id)
    return bool(person and can_appear(person))


def seeded(order: list[int]) -> tuple[Slot, ...]:
    """Places the entrants in the bracket. The first meets the last, so byes go to the first and are spread evenly."""
    seeds = [0]
    while len(seeds) < len(order):
        seeds = [seed for high in seeds for seed in (high, 2 * len(seeds) - 1 - high)]
    return tuple(order[seed] if seed < len(order) else None for seed in seeds)


@action("run_tourney", "player", label="Run a tourney")
class RunTourney(OnTourney, Rolling):
    """Draw the bracket of your tourney if that is still to do, and fight its bouts.

    In an ordinary bout, each fighter rolls a d20 and adds a skill, and a d2 settles a tie. Someone who has withdrawn,
    died or been captured loses the bout without a roll.

    Each entrant draws a lot, and the lowest take any byes. Where the bouts are one of the game's contests, the loser
    rolls on its table for losers, and the winner rolls on none. Bouts do not count towards that contest's limit. A
    regent acts for a host who is a child or a captive.
    """

    AFFECTS = ("right", "gift")
    SLASH_COMMAND = "run-tourney"
    PHRASE = "Run {tourney}"

    through: Through = "the_final"
    """How far to go."""
    round: Annotated[int, Field(ge=1, le=20)] | None = None
    """The round that you mean to begin with, so that a second click cannot fight the next."""

    def check(self, state: State, actor: Actor) -> None:
        held = self.require_host(state, actor)
        if held.status == "open" or self.through == "the_draw":
            entrants = [id for id in self.require_open(state).entrants if _present(state, id)]
            message = "A tourney needs two entrants who can appear. Wait for more to enter, or call it off."
            require(len(entrants) > 1, "too_few", message, "tourney")
        due = len(held.columns)
        message = f"The next round is number {due}. Look at the latest round before you go on."
        require(self.round in (None, due), "wrong_round", message, "round")

    def decide(self, scene: Scene) -> None:
        _run(scene, self.tourney, self.through)


def finish_overdue_tourneys(scene: Scene) -> None:
    """Finishes overdue tourneys in the turn, so that a host cannot keep one waiting for ever."""
    state = scene.state
    for held in state[Tourney] if state.engine >= 3 else ():
        if held.live and held.last_year < state.year:
            if held.status == "open" and sum(_present(state, id) for id in held.entrants) < 2:
                end_tourney(scene, held, None)
            else:
                _run(scene, held.id, "the_final")


def _run(scene: Scene, id: int, through: Through) -> None:
    tourneys = scene.state[Tourney]
    if tourneys[id].status == "open":
        _draw(scene, tourneys[id])
    while through != "the_draw" and (held := tourneys[id]).live:
        columns = held.columns
        for pair in zip(columns[-1][::2], columns[-1][1::2], strict=True):
            _bout(scene, held, len(columns), pair)
        if len(columns) == held.rounds:
            end_tourney(scene, held, tourneys[id].bouts[-1].winner)
        if through == "one_round":
            return


def _draw(scene: Scene, held: Tourney) -> None:
    people = scene.state[Character]
    lots = {id: scene.roll(f"tourney/{held.id}/lot/{id}", LOTS) for id in held.entrants if _present(scene.state, id)}
    order, roll = sorted(lots, key=lambda id: lots[id].value), scene.next_roll
    row = f"The lowest lots take any byes, and meet the highest: {', '.join(people[id].name for id in order)}"
    rolled = scene.record(Rolled(roll, "tourney_draw", None, tuple(lots.values()), "drawn", (row,)))
    scene.record(BracketDrawn(held.id, seeded(order), roll), rolled)


def bonus_in(state: State, held: Tourney, person: Character) -> tuple[Modifier, ...]:
    skill = skill_in(FamilyRules.of(state), held.terms)
    return (nonzero(bonus_from(person, skill, held.terms.per)) if skill else ()) + asset_bonuses(person, "tourney")


def _bout(scene: Scene, held: Tourney, number: int, pair: tuple[Slot, Slot]) -> None:
    state, label = scene.state, f"tourney/{held.id}/{number}"
    fighters = [state[Character][id] for id in pair if id and _present(state, id) and id not in held.withdrawn]
    if len(fighters) < 2:
        scene.record(BoutFought(held.id, number, held.rounds, Bout(pair, fighters[0].id if fighters else None)))
    elif kind := ContestRules.of(state).contest_named(held.terms.bouts):
        _as_a_contest(scene, held, number, Match(Books(state), kind, (fighters[0], fighters[1]), "tourney"), label)
    else:
        _with_one_die_each(scene, held, number, fighters, label)


def _by_lot(scene: Scene, fighters: Sequence[Character], label: str) -> int:
    """Breaks a tie with a coin, and returns the index of the winner."""
    coin = scene.roll(f"{label}/{fighters[0].id}/tie", 2)
    best, row = coin.value - 1, f"A 1 gives it to {fighters[0].name}, and a 2 to {fighters[1].name}"
    scene.record(Rolled(scene.next_roll, "tourney_tie", fighters[0].id, (coin,), ("wins", "loses")[best], (row,)))
    return best


def _as_a_contest(scene: Scene, held: Tourney, number: int, match: Match, label: str) -> None:
    """Fights a bout as one of the game's contests.

    The winner gets no table roll, or players could stage tourneys to collect those prizes.
    """
    fought, ending = fight(scene, match, label)
    best = _by_lot(scene, match.pair, label) if ending.winner is None else ending.winner
    scene.record(BoutFought(held.id, number, held.rounds, Bout(fought.pair, fought.pair[best], contest=fought.id)))
    roll_after(scene, ending.then, match.pair[1 - best], label)


def _with_one_die_each(scene: Scene, held: Tourney, number: int, fighters: list[Character], label: str) -> None:
    state, pair = scene.state, (fighters[0].id, fighters[1].id)
    dice = [scene.roll(f"{label}/{person.id}", held.terms.sides) for person in fighters]
    modifiers = [bonus_in(state, held, person) + scene.added(die) for person, die in zip(fighters, dice, strict=True)]
    totals = [die.value + total_of(added) for die, added in zip(dice, modifiers, strict=True)]
    scores = " and ".join(f"{person.name} has {total}" for person, total in zip(fighters, totals, strict=True))
    row, rolls = f"In {round_name(number, held.rounds)}, {scores}", []
    for side, person in enumerate(fighters):
        lead = totals[side] - totals[1 - side]
        outcome = "wins" if lead > 0 else "loses" if lead else "ties"
        rolls.append(scene.next_roll)
        scene.record(
            Rolled(rolls[-1], "tourney_bout", person.id, (dice[side],), outcome, (row,), modifiers[side], totals[side])
        )
    best = _by_lot(scene, fighters, label) if totals[0] == totals[1] else int(totals[1] > totals[0])
    bout = Bout(pair, fighters[best].id, tuple(rolls), tuple(totals))
    scene.record(BoutFought(held.id, number, held.rounds, bout, rolls[best]))
    if held.deadly and not held.terms.bouts:
        _fall(scene, held, fighters[1 - best], f"{label}/{fighters[1 - best].id}/fall")


def _fall(scene: Scene, held: Tourney, loser: Character, label: str) -> None:
    die = scene.roll(label, SIDES)
    hardiness = roll_bonuses(scene.state.rules, loser, "injury", 2, -1)
    chance = Chance(held.terms.deadly, "The chance that a lost bout kills", hardiness + scene.added(die))
    roll = chance.rolled(scene.next_roll, "tourney_fall", loser.id, die, ("dies", "survives"))
    rolled = scene.record(roll)
    if chance.met_by(die) and not scene.overruled(die):
        end_life(scene, loser.id, f"in the lists of {held.name}", roll.id, rolled)
