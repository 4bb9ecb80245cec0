"""Taking back a year under engine 1, which barred only actions that named a doomed character."""

from domain.character_rulings.engine_1.looking_back import find_roll
from domain.core.actions import Action, Ruling, retired
from domain.core.actors import Actor
from domain.core.fields import Year
from domain.core.history import PastAction
from domain.core.refusals import require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.undoing import Undone
from domain.core.years import Turn
from domain.disputes.filing import Dispute, DisputeReopened
from domain.disputes.looking_back import listed, standing_after
from domain.dynasty.people import Character, Dynasty
from domain.year_undo.taking_back import UndoneYear, YearTakenBack


def _left_a_mark(past: PastAction) -> bool:
    """Whether an action changed anything.

    Every secret action counts, because a public replay cannot tell what it changed.
    """
    return bool(past.before or past.secret)


@retired("take_back_year", "moderator", engine=1)
class TakeBackYear(Ruling):
    """Take back the latest turn, if it was run by mistake. Every die that it rolled stands when you advance again."""

    year: Year
    """The year to take back, which is the present one."""
    undo_later_actions: bool = False
    """Also undo whatever has been done since the turn."""

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return rules.years

    def check(self, state: State, actor: Actor) -> None:
        require(
            self.year == state.year,
            "wrong_year",
            f"Only {state.rules.words.year(state.year)}, the present year, can be taken back.",
            "year",
        )
        turn = state[Turn].get(state.history[0].id)
        message = "Only the latest turn can be taken back, and only before 2,000 further actions."
        require(turn, "not_latest", message)
        since = list(filter(_left_a_mark, standing_after(state, state.history[0].id)))
        rolled = [past for past in since if past.rolls]
        message = f"Taking the year back would be a reroll of {listed(rolled)}. Settle the matter by a dispute."
        require(not rolled, "rolled_since", message)
        message = f"Since the turn there has been {listed(since)}. Confirm that these are undone too."
        require(self.undo_later_actions or not since, "acted_since", message, "undo_later_actions")

    def decide(self, scene: Scene) -> None:
        state = scene.state
        turn = state.history[0]
        # Actions that were already struck are undone too, since undoing the ruling that struck one brings its effects
        # back.
        for past in filter(_left_a_mark, reversed(state.history[1:])):
            undone = scene.record(Undone(past.id, scene.action, self.reason))
            for dispute in state[Dispute].where("ruling", past.id):
                if find_roll(state, dispute.roll) is None:  # it was rolled before this year, and so outlasts it
                    scene.record(DisputeReopened(dispute.id), undone)
        taken = scene.record(YearTakenBack(self.year, turn.id, scene.action))
        scene.record(Undone(turn.id, scene.action, self.reason), taken)


def fates_stand(state: State, action: Action, actor: Actor) -> None:
    if state.engine > 1 or isinstance(action, Ruling) or not state[UndoneYear]:
        return
    marked = {id for undone in state[UndoneYear].where("year", state.year + 1) for id in undone.marked}
    named = [mention.id for mention in action.named if mention.kind == Character.KIND]
    # A change to a house's law or members could steer a succession that is known to be coming.
    houses = (state[Dynasty][mention.id] for mention in action.named if mention.kind == Dynasty.KIND)
    for id in (id for id in (*named, *(house.head for house in houses if house.head)) if id in marked):
        message = (
            f"What {state.rules.words.year(state.year + 1)} holds for {state[Character][id].name} is known, "
            "since that year was taken back. "
            "Until it is played again, only a moderator's ruling may touch them or a house that they head."
        )
        require(False, "fate_known", message)
