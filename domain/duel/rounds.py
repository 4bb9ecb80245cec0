"""A round: a d20 each, a blow to the lower, and an even chance of a blow back. Both land at once."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Rolling, action
from domain.core.actors import Actor
from domain.core.dice import Die, Modifier, Rolled, total_of
from domain.core.fields import FOR_MODERATORS, CharacterId
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.duel.blows import COUNTER, counter_blow, main_blow
from domain.duel.challenges import OnDuel
from domain.duel.duels import Duel, DuelEnded, FighterReady, Round, RoundFought
from domain.dynasty.control import plays, require_control
from domain.dynasty.death import end_life
from domain.dynasty.people import Character
from domain.intrigue.captivity import Captured
from domain.rolls.chance import Modifiers, at_discretion, require_discretion


@action("fight_round", "player", label="Fight a round")
class FightRound(OnDuel, Rolling):
    """Agree to the next round of a duel. It is rolled as soon as both fighters have.

    Each fighter rolls a plain d20, and a tie hurts nobody. The loser takes half the difference, rounded up, plus the
    winner's attack, less their own defence.

    The loser strikes back on a d20 of 10 or less, and a d10 gives that many tenths of the blow. Take the winner's
    defence from the loser's attack, add half of that, and round up. Both blows land together, so both fighters can die.
    """

    fighter: CharacterId | None = None
    """Your fighter. Leave it empty to speak for both, as a moderator may."""
    round: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """The round that you mean, so that a second click cannot agree to the next."""
    modifiers: Annotated[Modifiers, FOR_MODERATORS] = []
    """For moderators: added to the damage of this round's main blow, whoever lands it."""

    def rolls(self, state: State) -> bool:
        duel = state[Duel][self.duel]
        return self.fighter is None or duel.other(self.fighter) in duel.ready

    def check(self, state: State, actor: Actor) -> None:
        duel = self.require_status(state, "fighting")
        if self.fighter:
            require(self.fighter in duel.pair, "not_a_fighter", "That character is not in this duel.", "fighter")
            name = require_control(state, actor, self.fighter, "fighter").name
            message = f"{name} has agreed to this round already. Wait for the other fighter's player."
            require(self.fighter not in duel.ready, "no_change", message, "fighter")
        else:
            both = all(plays(actor, state[Character][id]) for id in duel.pair)
            require(both, "which_fighter", "Name your fighter. The other's player must agree too.", "fighter")
        due = len(duel.rounds) + 1
        message = f"The next round is number {due}. Look at the latest round before you go on."
        require(self.round in (None, due), "wrong_round", message, "round")
        require_discretion(self, actor, modifiers=self.modifiers)
        message = "The round is not rolled until both fighters agree. Give modifiers only with the second agreement."
        require(not self.modifiers or self.rolls(state), "not_rolling", message, "modifiers")

    def decide(self, scene: Scene) -> None:
        if self.fighter and not self.rolls(scene.state):
            scene.record(FighterReady(self.duel, self.fighter))
            return
        duel = scene.state[Duel][self.duel]
        roll, round = _exchange(scene, duel, at_discretion(self.modifiers))
        fought = scene.record(RoundFought(duel.id, len(duel.rounds) + 1, duel.pair, round), scene.record(roll))
        _see_who_stands(scene, scene.state[Duel][duel.id], roll.id, fought)


def _exchange(scene: Scene, duel: Duel, ruled: tuple[Modifier, ...]) -> tuple[Rolled, Round]:
    id, dice = scene.next_roll, list[Die]()

    def roll(part: str, sides: int) -> int:
        dice.append(scene.roll(f"duel/{duel.id}/{len(duel.rounds) + 1}/{part}", sides))
        return dice[-1].value

    faces = roll("challenger", 20), roll("opponent", 20)
    ruled += scene.added(dice[0])
    if faces[0] == faces[1]:
        tie = Rolled(id, "duel", duel.challenger, tuple(dice), "tie", ("Equal dice: nobody is hurt",))
        return tie, Round(id, faces, (0, 0))

    challenger_wins = faces[0] > faces[1]
    winner, loser = duel.fighters if challenger_wins else reversed(duel.fighters)
    victor, beaten = (scene.state[Character][fighter.character].name for fighter in (winner, loser))
    margin = abs(faces[0] - faces[1])
    blow = duel.terms.capped(main_blow(margin, winner, loser) + total_of(ruled))
    rows = [f"{victor} wins by {margin}. Half that, rounded up, plus attack less defence: {beaten} loses {blow}"]
    modifiers = winner.attack + _against(loser.defence) + ruled

    counter = 0
    if roll("counter", 20) <= COUNTER:
        tenths = roll("counter_force", 10)
        counter = duel.terms.capped(counter_blow(blow, tenths, winner, loser))
        edge = f"half of attack {total_of(loser.attack)} less defence {total_of(winner.defence)}"
        rows.append(f"{beaten} strikes back with {tenths} tenths of that, plus {edge}: {victor} loses {counter}")
    else:
        rows.append(f"A blow back needs {COUNTER} or less, so there is none")

    outcome = "challenger_wins" if challenger_wins else "opponent_wins"
    rolled = Rolled(id, "duel", duel.challenger, tuple(dice), outcome, tuple(rows), modifiers, total=blow)
    if scene.overruled(dice[0]):
        return rolled, Round(id, faces, (0, 0))
    return rolled, Round(id, faces, (counter, blow) if challenger_wins else (blow, counter))


def _against(defence: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    return tuple(Modifier(f"{each.name} in defence", -each.value, each.source) for each in defence)


def _see_who_stands(scene: Scene, duel: Duel, roll: int, cause: int) -> None:
    fallen = [fighter.character for fighter in duel.fighters if fighter.health <= 0]
    if not fallen:
        return
    winner = duel.other(fallen[0]) if len(fallen) == 1 else None
    ended = scene.record(DuelEnded(duel.id, (fallen[0], duel.other(fallen[0])), duel.terms.at_zero, winner), cause)
    if duel.terms.at_zero == "death":
        for id in fallen:
            end_life(scene, id, "in a duel", roll, ended)
    elif winner:
        scene.record(Captured(fallen[0], winner, "in a duel", roll), ended)
