"""Changing a disputed roll: correct a modifier, void it, or overrule it. Each rewinds the year and plays it again."""

from domain.core.actions import Action, action
from domain.core.actors import Actor, Audience
from domain.core.dice import Modifier, Rolled, is_of_an_order
from domain.core.fields import CharacterId, Line, LuckWord, NamedModifier
from domain.core.held_dice import passed_time
from domain.core.history import MAX_PAST_ACTIONS, PastAction
from domain.core.lookups import declared
from domain.core.purposes import purpose_named
from domain.core.refusals import Refused, require
from domain.core.rewinding import Rewound, RollAmended
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.undoing import RollStruck, StruckRoll
from domain.disputes.filing import Dispute, Remedy, Settlement
from domain.disputes.looking_back import find_roll, ruling_in_the_way


def _out_of_reach(why: str) -> Refused:
    offer = "Overrule it from now on instead: that restores life, seat and land, and leaves the rest as it was played."
    return Refused("in_the_way", f"The year cannot be played again from that roll, because {why}. {offer}")


class Correction(Settlement):
    # Any later action may turn out to need a die that it never rolled.
    ROLLS = True
    CONFIRMED = True

    def made(self, state: State) -> tuple[PastAction, Rolled]:
        found = find_roll(state, state[Dispute][self.dispute].roll)
        if found is None:
            crowded = len(state.history) >= MAX_PAST_ACTIONS
            raise _out_of_reach(
                f"over {MAX_PAST_ACTIONS:,} actions have followed" if crowded else "a turn has been played since"
            )
        return found

    def require_reach(self, state: State) -> None:
        message = (
            "That roll's secret answer has been read, so it cannot be made again or undone. "
            "Let it stand, or overrule it from now on."
        )
        require(not self.made(state)[0].lasting, "final", message, "dispute")
        if ruling := ruling_in_the_way(state, self.made(state)[0].id):
            raise _out_of_reach(f"ruling {ruling} was made by an earlier release, which cannot be replayed")

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        message = "That dispute is over an action, and not a roll. Reverse the action, amend it or let it stand."
        require(state[Dispute][self.dispute].roll, "not_a_roll", message, "dispute")
        self.require_standing(state)


class Redoing(Correction):
    MAY_BE_SECRET = True

    def sealed_for(self, state: State, actor: Actor) -> Audience | None:
        return self.made(state)[0].audience

    def blind_for(self, state: State, actor: Actor) -> Audience | None:
        original = self.original(state)
        return original[0].blind_for(state, original[1]) if original else None

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        self.require_reach(state)

    def redo(self, scene: Scene, remedy: Remedy, added: Modifier | None = None, every_roll: bool = False) -> None:
        past, roll = self.made(scene.state)
        amended, settled = RollAmended(past.id, roll.id, added, every_roll, added is None), self.settle(scene, remedy)
        if past.audience:
            scene.seal(past.audience, amended, cause=settled)
        else:
            scene.record(amended, settled)
        scene.record(Rewound(past.id), settled)


@action("correct_roll", "moderator")
class CorrectRoll(Redoing):
    """Settle a dispute: add a modifier that was missed, or one that cancels a wrong one. The dice are kept.

    Regnal then plays the rest of the year again, each action with the dice that it had. Whatever comes out the same
    keeps its number and its page. A roll that changes gets a new number, and the two link to each other. A die that was
    never rolled before comes from this ruling's draw. Blind rolls and the answers of spies and secret tables stand.

    A later action is dropped if it is no longer allowed, and stays dropped whatever is ruled afterwards. A player's
    action is also dropped if it would now cost more, unless it is a roll and the ruling only changes dice.

    A free roll has no modifier to correct. A preview stops at a rolled plot that is sealed from you, because it could
    otherwise be used to find the assassin.

    A correction can reach back to the latest turn, and over at most 20,000 actions. A player whose action is dropped is
    told.
    """

    modifier: NamedModifier
    """For a secret roll this stays sealed."""
    every_roll: bool = False
    """Add it to every roll of this kind that the same action made, such as all of a band's attacks."""

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        message = "That roll takes no modifiers. Void the roll or overrule it."
        require(purpose_named(self.made(state)[1].purpose).takes_modifiers, "no_modifiers", message, "modifier")

    def decide(self, scene: Scene) -> None:
        given = self.modifier
        self.redo(scene, "corrected", Modifier(given.name, given.value, given.reason), self.every_roll)


@action("void_roll", "moderator")
class VoidRoll(Redoing):
    """Settle a dispute: void the roll and roll it again. The first stays on show, struck through.

    The other rolls of the same action keep their dice. Later play is played again, as for `correct_roll`.
    """

    luck: LuckWord = ""
    """Any word you like. It is mixed into the new dice."""

    def decide(self, scene: Scene) -> None:
        self.redo(scene, "voided")


class _Overruling(Action):
    """The part of an overruling that happens when it is given, and so again in any later replay."""

    PERMISSION = "moderator"

    dispute: int
    from_now: bool
    dies: int | None

    def admit(self, state: State, actor: Actor) -> None:
        """Checks nothing in a replay, because a dispute that was settled must stay settled."""

    def decide(self, scene: Scene) -> None:
        roll = scene.state[Dispute][self.dispute].roll
        while (struck := scene.state[StruckRoll].get(roll)) and struck.successor:
            roll = struck.successor
        for hook in declared("from_now"):
            hook(scene, roll if self.from_now else None, self.dies)


@action("overrule_roll", "moderator")
class OverruleRoll(Correction):
    """Settle a dispute: the roll no longer counts, what it did is undone, and your word stands in its place.

    An overruled roll of a turn, a table, a duel, a battle or an attack does no harm, and the rest of its action stands.
    For example, an overruled birth has its child and kills nobody. Overruling any other roll undoes its whole action,
    so a plot goes back to the queue.

    With `from_now`, whoever the roll killed comes back today, as with `spare_character`.
    """

    outcome: Line
    """What happened instead."""
    dies: CharacterId | None = None
    """Someone who dies by this ruling, if anyone does."""
    from_now: bool = False
    """For a roll of an earlier year: leave later play be, and give back life, seat and land from now on."""

    def rolls(self, state: State) -> bool:
        return not self.from_now

    def replayed(self) -> Action | None:
        return (
            _Overruling(dispute=self.dispute, from_now=self.from_now, dies=self.dies)
            if self.from_now or self.dies
            else None
        )

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        if not self.from_now:
            self.require_reach(state)
        if self.dies:
            person = state.tables["character"][self.dies]
            require(person.alive, "dead", f"{person.name} is dead.", "dies")

    def decide(self, scene: Scene) -> None:
        state, settled = scene.state, self.settle(scene, "overruled", self.outcome)
        scene.record(
            RollStruck(state[Dispute][self.dispute].roll, scene.action, self.reason, replayed=not self.from_now),
            settled,
        )
        if self.from_now:
            _Overruling(dispute=self.dispute, from_now=True, dies=self.dies).decide(scene)
            return
        past, roll = self.made(state)
        # What a secret roll was for may be sealed, and this ruling is public.
        alone = not past.secret and purpose_named(roll.purpose).overruled_alone
        # Overruling a sealed order's roll cancels only that order, and not the month that opened it.
        alone |= passed_time(past) and is_of_an_order(roll.key)
        if alone:
            scene.record(RollAmended(past.id, roll.id, overruled=True), settled)
        scene.record(Rewound(past.id, without_it=not alone), settled)
