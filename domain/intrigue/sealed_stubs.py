"""The public audit of an assassination.

It builds a plot that fits the public events, and runs the usual rule with the real dice.
"""

from collections.abc import Iterable

from domain.core.dice import Rolled, Workings
from domain.core.opened import Opened
from domain.core.rewinding import Blank
from domain.core.scene import Scene
from domain.core.sealed_stubs import UNKNOWN, Claims, SealedActionStub, bound
from domain.core.state import State
from domain.dynasty.people import Character
from domain.intrigue.attempt import Attempt, AttemptMade, MasterNamed, make_attempt
from domain.intrigue.battlefield import ArmyShaken
from domain.intrigue.captivity import Captive, Captured
from domain.intrigue.module import IntrigueRules
from domain.intrigue.moments import Moment
from domain.intrigue.odds import Odds
from domain.intrigue.plots import Plot, Setting
from domain.intrigue.questioning import StrangerTaken
from domain.rolls.chance import SIDES, Chance

GOOD = ("kills", "escapes")


class AttemptStub(SealedActionStub):
    """Rebuilds a plot from the public log: who was in it, its target, its kind, its modifiers, the captor and the
    battle.
    """

    ROLLS = True

    def _roll(self, purpose: str) -> tuple[Rolled | None, bool]:
        """The attempt's roll for this purpose, and whether its details are sealed."""
        rolls = self._claims.all(Rolled).items()
        return next(((roll, at in self._claims.sealed) for at, roll in rolls if roll.purpose == purpose), (None, True))

    def _chance(self, purpose: str, bases: Iterable[int]) -> Chance:
        roll, sealed = self._roll(purpose)
        if roll is None or sealed:
            return Chance(SIDES if roll and roll.outcome in GOOD else 0, "")
        # The rule's name is prose. Taking it from the log keeps the roll from counting as reworded.
        rule, _, stated = "".join(roll.rows[:1]).rpartition(": ")
        chances = sorted(
            (Chance(base, rule, roll.modifiers) for base in bases),
            key=lambda chance: (chance.in_twenty != roll.threshold, not stated.startswith(f"{chance.base} ")),
        )
        return chances[0]

    def _plot(self, state: State) -> Plot:
        claims = self._claims
        made, named = claims.first(AttemptMade), claims.first(MasterNamed)
        assert made
        attempt, (flight, _), (_, sealed) = made.attempt, self._roll("escape"), self._roll("assassination")
        hand = flight.character if flight and attempt.attackers else None
        seen = attempt.caught or attempt.kind == "open" or (attempt.kind == "secret_open" and not attempt.killed)
        by_proxy = bool(named) or (seen and sealed)
        hireling = by_proxy and (hand is None or claims.first(StrangerTaken) is not None)
        never = Moment("")
        return Plot(
            0,
            UNKNOWN,
            name="",
            kind=attempt.kind,
            year=state.year,
            target=attempt.target,
            assassin=(named.master if named else None if by_proxy else hand) or 0,
            proxy=hand if by_proxy and not hireling else None,
            hireling=hireling,
            accomplices=tuple(id for id in attempt.attackers if id != hand),
            asked=(),
            items=(),
            setting=self._setting(state),
            filed=never,
            frozen=never,
            skills=(),
            escape_skills=(),
            seals=(),
            reason="",
            place="",
            post=None,
            claimed_at=None,
        )

    def _setting(self, state: State) -> Setting:
        captured, shaken = self._claims.first(Captured), self._claims.first(ArmyShaken)
        penalties = IntrigueRules.of(state).plot_tables.battle_penalties.items()
        return Setting(
            location="outdoors",
            weapon="other",
            enclosed=False,
            guards=0,
            neutrals=0,
            battle=shaken.loss.battle if shaken else None,
            army=shaken.loss.army if shaken else None,
            rank=next((rank for rank, penalty in penalties if shaken and penalty == shaken.loss.penalty), None),
            captor=captured.captor if captured else None,
        )

    def decide(self, scene: Scene) -> None:
        state = scene.state
        plot, tables, people = self._plot(state), IntrigueRules.of(state).plot_tables, state[Character]
        (blow, sealed), present = self._roll("assassination"), [id for id in (plot.hand, *plot.accomplices) if id]
        bound(blow, "It makes an attempt without a die.")
        assert blow
        self._claims.require_as_before(blow)
        cast = [plot.target, *present, *([plot.assassin] if plot.by_proxy and plot.assassin else [])]
        bound(len(set(cast)) == len(cast), "It gives one character two parts in an attempt.")
        bound(all(id in people and people[id].alive for id in cast), "Its attempt involves someone who is not alive.")
        bound(all(people[id].captor is None for id in present), "It has a captive make an attempt.")
        captor = people.get(plot.setting.captor)
        # A captive's own captor holds anyone taken in the captive's name, and that captor may be the plot's master.
        gaols = state.engine >= 2 and captor and state[Captive].where("captor", captor.id)
        bound(plot.setting.captor not in (present if gaols else cast[1:]), "It makes a plotter the captor.")
        bound(sealed or plot.assassin, "It exposes a plot, and names nobody behind it.")
        escape = tables.escape.when_alone if plot.kind == "secret_open" else tables.escape.chance
        chances = self._chance("assassination", tables.locations.values()), self._chance("escape", [escape])
        scene.corrections = {}  # the modifiers in the log already include the corrections
        scene.seal(UNKNOWN, Blank())
        make_attempt(scene, plot, Odds(*chances, plot.accomplices, None))
        scene.seal(UNKNOWN, Blank())


def an_attempt(state: State, claims: Claims) -> SealedActionStub | None:
    return AttemptStub.of(claims) if claims.first(AttemptMade) else None


def agrees_with_its_attempt(state: State, plot: Plot, opened: Opened) -> None:
    for _, workings in opened.all(Workings):
        roll = workings.whole
        met = roll.threshold is not None and roll.dice[0].value <= roll.threshold
        bound(met == (roll.outcome in GOOD), f"The workings of roll {roll.id} do not give its outcome.")
    bound((plot.attempt is None) == (plot.status not in ("killed", "failed")), "Its plot was rolled with no attempt.")
    if attempt := state[Attempt].get(plot.attempt):
        same = (attempt.target, attempt.kind, attempt.killed) == (plot.target, plot.kind, plot.status == "killed")
        # A hireling who was seen comes first among the attackers, and is in no plot.
        seen = attempt.attackers[plot.hireling and attempt.attackers[:1] != plot.accomplices[:1] :]
        party = tuple(id for id in (plot.hand, *plot.accomplices) if id)
        same &= seen in ((), party) and attempt.master in (None, plot.assassin)
        veiled = [e for e in opened.claims.sealed.values() if isinstance(e.fact, Rolled) and e.fact.id == attempt.roll]
        same &= not veiled or any(workings.whole.id == attempt.roll for _, workings in opened.all(Workings))
        bound(same, "The plot that it opens is not the attempt that was made.")
