"""Changing a disputed roll: correct a modifier, void it, or overrule it."""

from domain.character_rulings.engine_1 import fates
from domain.character_rulings.engine_1.amending import with_corrections
from domain.character_rulings.engine_1.looking_back import blocked_by, find_roll, in_the_way, lineage
from domain.character_rulings.engine_1.own_tables import table_behind
from domain.character_rulings.overruling import killed_by
from domain.character_rulings.restoring import changed_by_death
from domain.core.actions import retired
from domain.core.actors import Actor, Audience
from domain.core.dice import Modifier, Rolled
from domain.core.fields import CharacterId, Line, LuckWord, NamedModifier
from domain.core.history import PastAction
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.undoing import RollStruck, Undone
from domain.disputes.filing import Dispute, Remedy, Settlement
from domain.disputes.looking_back import asked_in, listed
from domain.dynasty.death import end_life
from domain.dynasty.people import Character


class Reversal(Settlement):
    """One roll of a turn or an own table is mended in place. Any other action is undone whole."""

    def first_asked(self, state: State) -> PastAction | None:
        found = find_roll(state, state[Dispute][self.dispute].roll)
        return lineage(state, found[0])[-1] if found else None

    def made(self, state: State) -> tuple[PastAction, Rolled]:
        found = find_roll(state, state[Dispute][self.dispute].roll)
        if found is None:
            raise blocked_by("the turn that has been played since")
        return found

    def require_clear_way(self, state: State) -> None:
        past, roll = self.made(state)
        if roll.purpose in fates.ONE_OF_MANY:
            changed = {key for dead in killed_by(state, roll.id) for key in changed_by_death(state, dead)}
            obstacles = in_the_way(state, past.id, changed)
        else:
            chain = lineage(state, past)
            changed = {key for link in chain for key in link.before}
            obstacles = in_the_way(state, chain[-1].id, changed, but=[link.id for link in chain])
        if obstacles:
            raise blocked_by(listed(obstacles))

    def undoing(self, state: State, ruling: int) -> list[Undone]:
        return [Undone(past.id, ruling, self.reason) for past in lineage(state, self.made(state)[0])]


class Redoing(Reversal):
    ROLLS = True

    def sealed_for(self, state: State, actor: Actor) -> Audience | None:
        return self.secret_of(state)

    def blind_for(self, state: State, actor: Actor) -> Audience | None:
        original = self.original(state)
        return original[0].blind_for(state, original[1]) if original else None

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        self.require_standing(state)
        self.require_clear_way(state)
        roll, original = self.made(state)[1], self.original(state)
        if roll.purpose == "table" and table_behind(state, roll) is None:
            raise blocked_by("the number of actions since")
        if roll.purpose in fates.ONE_OF_MANY:
            message = "A ruling has undone the arrival of the character who rolled. Uphold the roll or overrule it."
            require(roll.character in state[Character], "no_roller", message, "dispute")
            return
        assert original
        with_corrections(original[0], self.corrections(state))
        try:
            for undone in self.undoing(state, 0):
                undone.apply(state)
            original[0].admit(state, original[1])
        except Refused:
            raise blocked_by("changes since then, after which the action could not be taken") from None
        finally:
            state.roll_back()

    def redo(self, scene: Scene, remedy: Remedy, added: NamedModifier | None) -> None:
        """Decides the action again.

        If a modifier is added, every die is kept. Otherwise only the disputed roll gets new dice.
        """
        state, dice = scene.state, scene.dice
        assert dice
        past, roll = self.made(state)
        dice.kept = {die.label: die for made in past.rolls if added or made.id != roll.id for die in made.dice}
        if roll.purpose in fates.ONE_OF_MANY:
            scene.record(RollStruck(roll.id, scene.action, self.reason), self.settle(scene, remedy))
            fates.mend(scene, roll, (Modifier(added.name, added.value, added.reason),) if added else ())
            return
        original = self.original(state)
        assert original
        redone, scene.corrections = with_corrections(original[0], self.corrections(state))
        settled = self.settle(scene, remedy)
        for undone in self.undoing(state, scene.action):
            scene.record(undone, settled)
        judge, scene.actor = scene.actor, original[1]
        redone.decide(scene)
        scene.actor = judge

    def corrections(self, state: State) -> list[tuple[Rolled, NamedModifier]]:
        """The modifiers that this ruling adds, with those from earlier disputes over the same action."""
        rulings = [*map(asked_in, reversed(lineage(state, self.made(state)[0]))), self]
        return [(ruling.made(state)[1], ruling.modifier) for ruling in rulings if isinstance(ruling, CorrectRoll)]


@retired("correct_roll", "moderator", engine=1)
class CorrectRoll(Redoing):
    """Settle a dispute: add a modifier that was missed, or one that cancels a wrong one. The dice are kept."""

    modifier: NamedModifier
    """For a secret roll this stays sealed."""

    def decide(self, scene: Scene) -> None:
        self.redo(scene, "corrected", self.modifier)


@retired("void_roll", "moderator", engine=1)
class VoidRoll(Redoing):
    """Settle a dispute: void the roll and roll it again. The first stays on show, struck through."""

    luck: LuckWord = ""

    def decide(self, scene: Scene) -> None:
        self.redo(scene, "voided", None)


@retired("overrule_roll", "moderator", engine=1)
class OverruleRoll(Reversal):
    """Settle a dispute: the roll no longer counts, what it did is undone, and your word stands in its place."""

    outcome: Line
    """What happened instead."""
    dies: CharacterId | None = None
    """Someone who dies by this ruling, if anyone does."""
    from_now: bool = False
    """If later play stands in the way: leave it be, and give back life, seat and land from now on."""

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        self.require_standing(state)
        if not self.from_now:
            self.require_clear_way(state)
        if self.dies:
            person = state[Character][self.dies]
            require(person.alive, "dead", f"{person.name} is dead.", "dies")

    def decide(self, scene: Scene) -> None:
        state = scene.state
        id = state[Dispute][self.dispute].roll
        found, settled = find_roll(state, id), self.settle(scene, "overruled", self.outcome)
        if found is None or self.from_now or found[1].purpose in fates.ONE_OF_MANY:
            struck = scene.record(RollStruck(id, scene.action, self.reason), settled)
            fates.lift_harm(scene, id, found[1] if found else None, struck)
        else:
            for undone in self.undoing(state, scene.action):
                scene.record(undone, settled)
        if self.dies and self.dies in state[Character]:
            end_life(scene, self.dies, "by a moderator's ruling", cause=settled)
