"""Rolling a skill check, with its modifiers filled in from the sheet."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import structs
from pydantic import Field

from domain.checks.effects import EFFECTS, Effect, Test
from domain.core.actions import Rolling, action
from domain.core.actors import Actor, Audience
from domain.core.dice import Modifier, Rolled, total_of
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import FOR_MODERATORS, CharacterId, Line, Name
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_free, require_living, require_moderator
from domain.dynasty.death import end_life
from domain.dynasty.people import Character, who
from domain.dynasty.skills import roll_bonuses
from domain.intrigue.battlefield import army_of, losses
from domain.rolls.blind import judges_of, record_blind, with_asker
from domain.rolls.chance import SIDES, Chance, Modifiers, at_discretion, require_discretion

BATTLES: tuple[Test, ...] = ("battle", "siege")


@fact("checked")
class Checked(Fact, frozen=True):
    character: int
    test: Test
    outcome: str
    roll: int
    opponent: int | None = None
    purpose: str | None = None

    def tell(self) -> Telling:
        against: Telling = (" against ", who(self.opponent)) if self.opponent else ()
        why = f" ({self.purpose})" if self.purpose else ""
        test, outcome = self.test.replace("_", " "), self.outcome.replace("_", " ")
        return (who(self.character), f" rolled for {test}", *against, f"{why}: {outcome}.")


@action("check", "player")
class Check(Rolling):
    """Roll a skill check: against a chance in twenty, or opposed by another character. The sheet's modifiers apply.

    In a plain check, a low die succeeds. In an opposed check, each adds their skill to a d20, and the higher total
    wins. In a retreat, a rout or attrition, the skill comes off the die and the lower total wins.

    The skill counts half for sieges, mounted fighting, ambushes, speeches, retreats, routs, attrition, sickness and
    injury. A check for murder kills nobody, so use a plot for that. Only a moderator can roll for sickness or injury,
    where a low die kills.

    In a plain check for spying or murder, an opponent's resisting skill comes off the chance. In a check for detection,
    the commander's skill comes off the chance, and a low die means that their forces are seen. Detection, sickness and
    injury cannot be opposed, and the last two are never blind.
    """

    SLASH_COMMAND = "check"
    LABELS = {
        "opponent_test": "The opponent's test",
        "opponent_army": "The opponent's army",
        "opponent_modifiers": "The opponent's modifiers",
    }
    PHRASE = "Have {character} make a check of {test}[ against {opponent}]"

    character: CharacterId
    """Who makes the check."""
    test: Test
    """For detection, the character is the commander of the forces that may be seen. Sickness and injury can kill."""
    chance: Annotated[int, Field(ge=0, le=SIDES)] | None = None
    """The chance in twenty before modifiers. Leave it empty for an opposed check, in which each side rolls a d20."""
    opponent: CharacterId | None = None
    """The other side. With a chance, this is who is spied on or attacked, and their skill comes off it."""
    opponent_test: Test | None = None
    """What the other side rolls, if not the same, such as a fight on foot against a rider's."""
    purpose: Line | None = None
    """What the roll is for. Saying so first is what makes it count."""
    battle: Name | None = None
    """The battle's name, so that a commander murdered in it counts against their army."""
    army: Name | None = None
    """By default an army has the name of its commander's house."""
    opponent_army: Name | None = None
    """The other side's army. By default it has the name of its commander's house."""
    modifiers: Annotated[Modifiers, FOR_MODERATORS] = []
    """For moderators. In retreat, rout and attrition they go on the die, where low is good."""
    opponent_modifiers: Annotated[Modifiers, FOR_MODERATORS] = []
    """For moderators: the same for the other side."""
    blind: bool = False
    """Only moderators see the dice and the result."""

    @property
    def effect(self) -> Effect:
        return EFFECTS[self.test]

    @classmethod
    def may_be_secret(cls, input: Mapping[str, object]) -> bool:
        return bool(input.get("blind"))

    def blind_for(self, state: State, actor: Actor) -> Audience | None:
        return judges_of(state, self.character, self.opponent) if self.blind else None

    def sealed_for(self, state: State, actor: Actor) -> Audience | None:
        judges = self.blind_for(state, actor)
        return None if judges is None else with_asker(judges, self.acting(actor))

    def check(self, state: State, actor: Actor) -> None:
        if actor.moderates or (self.on_behalf_of and self.effect.kills):
            require_living(state, self.character, "character")
        else:
            require_free(state, actor, self.character, "character")
        if self.effect.kills:
            require_moderator(self, actor, "A moderator sets the chance of a roll that can kill.", "test")
            message = "A roll that can kill is made in the open. It cannot be a blind roll."
            require(not self.blind, "blind_death", message, "blind")
        require_discretion(self, actor, modifiers=self.modifiers, opponent_modifiers=self.opponent_modifiers)
        message = "A blind roll takes no luck word. Leave that empty."
        require(not (self.blind and self.luck), "blind_luck", message, "luck")
        message = "Only a roll for a battle or a siege can name a battle. Leave that empty."
        require(not self.battle or self.test in BATTLES, "no_battle", message, "battle")
        if self.opponent:
            require_living(state, self.opponent, "opponent")
            message = "No one opposes themselves. Choose another opponent."
            require(self.opponent != self.character, "own_opponent", message, "opponent")
        if self.chance is None:
            self._check_opposed()
        else:
            resisted = self.effect.resisted_by and not (self.opponent_test or self.opponent_modifiers)
            alone = not (self.opponent or self.opponent_test or self.opponent_modifiers)
            require(resisted or alone, "chance_or_opponent", "Leave the chance empty for an opposed check.", "chance")

    def _check_opposed(self) -> None:
        require(not self.effect.peril, "no_chance", f"A roll for {self.test} needs a chance in twenty.", "chance")
        require(self.opponent, "no_chance", "Give a chance in twenty, or an opponent.", "chance")
        other = EFFECTS[self.opponent_test or self.test]
        fits = not other.peril and other.low_is_good == self.effect.low_is_good
        message = "Those two tests cannot be rolled against each other. Choose another for the opponent."
        require(fits, "unlike_tests", message, "opponent_test")

    def decide(self, scene: Scene) -> None:
        state = scene.state
        person, opponent = state[Character][self.character], state[Character].get(self.opponent)
        own = self._sheet(state, person, self.test, self.army) + at_discretion(self.modifiers)
        if self.chance is not None:
            roll = self._plain(scene, self.chance, own, opponent)
        else:
            assert opponent
            roll = self._opposed(scene, own, person, opponent)
        checked = Checked(person.id, self.test, roll.outcome, roll.id, self.opponent, self.purpose)
        if (judges := self.blind_for(state, scene.actor)) is not None:
            name = f"{person.name}: {self.purpose or self.test.replace('_', ' ')}"
            record_blind(scene, roll, name, checked.tell(), judges)
            return
        rolled = scene.record(roll)
        scene.record(checked, rolled)
        if self.effect.kills and roll.outcome == "dies":
            end_life(scene, person.id, self.effect.kills, roll.id, rolled)

    def _sheet(self, state: State, person: Character, test: Test, army: str | None) -> tuple[Modifier, ...]:
        effect = EFFECTS[test]
        murders = losses(state, self.battle, army or army_of(state, person)) if self.battle else ()
        return roll_bonuses(state.rules, person, test, effect.per, effect.sign) + murders

    def _label(self, scene: Scene, side: int) -> str:
        return f"{scene.state.year}/{self.test}/{self.character}/{side}"

    def _plain(self, scene: Scene, base: int, modifiers: tuple[Modifier, ...], opponent: Character | None) -> Rolled:
        effect, d20 = self.effect, scene.roll(self._label(scene, 0), SIDES)
        modifiers += scene.added(d20)
        if opponent and effect.resisted_by:
            modifiers += roll_bonuses(scene.state.rules, opponent, effect.resisted_by, sign=-1)
        if not effect.low_is_good:
            chance = Chance(base, "The chance set beforehand", modifiers)
            return chance.rolled(scene.next_roll, self.test, self.character, d20, effect.outcomes)
        total = d20.value + total_of(modifiers)
        row = f"Low is good: the die and its modifiers must come to {base} or less"
        outcome = effect.outcomes[total > base]
        return Rolled(scene.next_roll, self.test, self.character, (d20,), outcome, (row,), modifiers, total, base)

    def _opposed(self, scene: Scene, own: tuple[Modifier, ...], person: Character, opponent: Character) -> Rolled:
        if self.effect.resisted_by and not self.opponent_test:
            theirs = roll_bonuses(scene.state.rules, opponent, self.effect.resisted_by)
        else:
            theirs = self._sheet(scene.state, opponent, self.opponent_test or self.test, self.opponent_army)
        theirs += at_discretion(self.opponent_modifiers)
        dice = tuple(scene.roll(self._label(scene, side), SIDES) for side in (0, 1))
        own += scene.added(dice[0])
        ours, against = dice[0].value + total_of(own), dice[1].value + total_of(theirs)
        lead = against - ours if self.effect.low_is_good else ours - against
        outcome = "wins" if lead > 0 else "loses" if lead else "ties"
        better = "lower" if self.effect.low_is_good else "higher"
        row = f"{person.name} has {ours} and {opponent.name} has {against}. The {better} total wins"
        listed = own + tuple(structs.replace(each, name=f"Opponent's {each.name}") for each in theirs)
        return Rolled(scene.next_roll, self.test, person.id, dice, outcome, (row,), listed, ours)
