"""Blind rolls, whose dice only moderators see. The draw's secret is sealed too, or anyone could work them out."""

from typing import Annotated

from domain.core.actions import Action, action
from domain.core.actors import Actor, Audience
from domain.core.dice import Rolled
from domain.core.facts import PROSE, Fact, PlainTelling, Prose, Telling, fact, spelled_out
from domain.core.fields import CharacterId, Line, Ref
from domain.core.limits import yearly
from domain.core.records import SecretRecord, record
from domain.core.scene import Scene
from domain.core.seals import Seals, seals_of
from domain.core.state import State
from domain.core.unsealing import Unsealing
from domain.dynasty.control import players_behind
from domain.dynasty.people import Character
from domain.rolls.free_rolls import require_may_roll_for, throw_freely
from domain.rolls.lines import Expression
from domain.rolls.requests import parse


@record("blind_roll", listed_as="blind_rolls")
class BlindRoll(SecretRecord, frozen=True):
    """A roll whose dice only moderators see. Its id is the id of the action that rolled it."""

    name: Prose
    roll: int
    seals: Seals


@fact("rolled_blind")
class RolledBlind(Fact, frozen=True):
    blind: BlindRoll
    telling: Annotated[PlainTelling, PROSE]

    def apply(self, state: State) -> None:
        state[BlindRoll].put(self.blind)

    def tell(self) -> Telling:
        return self.telling

    @property
    def roll(self) -> int:
        return self.blind.roll


def judges_of(state: State, *characters: int | None) -> Audience:
    """The audience of a blind roll: moderators with no stake in these characters.

    Characters that a correction removed are skipped.
    """
    known = (id for id in characters if id and id in state[Character])
    return Audience.of(involved=tuple(player for id in known for player in players_behind(state, id)))


def with_asker(judges: Audience, asker: Actor) -> Audience:
    """Adds the asker to a blind roll's audience. They may see what they asked for, but not the result."""
    return judges if judges.judged_by(asker) else Audience.of(asker.member, involved=judges.involved)


def record_unseen(scene: Scene, roll: Rolled, audience: Audience) -> int:
    """The public sees only that a roll was made."""
    return scene.record_veiled(roll, Rolled(roll.id, "blind", None, (), "sealed"), audience)


def record_blind(scene: Scene, roll: Rolled, name: str, telling: Telling, judges: Audience) -> None:
    rolled = record_unseen(scene, roll, judges)
    blind = BlindRoll(scene.action, judges, name, roll.id, seals_of(scene))
    scene.seal(judges, RolledBlind(blind, spelled_out(telling, scene.state.rules.words)), cause=rolled)


@action("roll_blind", "player")
class RollBlind(Action):
    """Roll any dice so that only moderators see them. Everyone else sees just that a blind roll was made.

    Nothing public shows whether several blind rolls were for one question. So a blind roll's page counts the others
    that were made within a day of it and in its year.
    """

    ROLLS = True
    LIMITS = (yearly(500, "blind rolls", "roll_blind"),)
    SLASH_COMMAND = "blind-roll"
    MAY_BE_SECRET = True

    expression: Expression
    """Such as d20+5, 3d6*10 or 4d6kh3."""
    purpose: Line
    """What the roll is for."""
    character: CharacterId | None = None
    """Whom the roll is for, if anyone."""

    def blind_for(self, state: State, actor: Actor) -> Audience:
        return judges_of(state, self.character)

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return with_asker(self.blind_for(state, actor), self.acting(actor))

    def check(self, state: State, actor: Actor) -> None:
        require_may_roll_for(state, actor, self.character)
        parse(self.expression, state.engine)

    def decide(self, scene: Scene) -> None:
        roll = throw_freely(scene, self.expression, self.purpose, self.character)
        record_blind(scene, roll, self.purpose, roll.tell() or (), self.blind_for(scene.state, scene.actor))


@action("unseal_roll", "moderator")
class UnsealRoll(Unsealing):
    """Make a blind roll public, with its draw's secret, so that anyone can check its dice."""

    blind_roll: Annotated[int, Ref("blind_roll")]

    def find(self, state: State) -> BlindRoll:
        return state[BlindRoll][self.blind_roll]
