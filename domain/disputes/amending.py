"""Giving an action of this year again with other input. It keeps its number, its author and its dice."""

from typing import Any

from domain.core.actions import Action, action, action_of
from domain.core.actors import Actor
from domain.core.dice import Dice
from domain.core.facts import Mention
from domain.core.held_dice import passed_time
from domain.core.history import PastAction
from domain.core.playing import EXTREMES
from domain.core.refusals import require
from domain.core.revising import WITHDRAWALS, ActionAmended, Alteration
from domain.core.rewinding import Rewound
from domain.core.scene import Scene
from domain.core.state import State
from domain.disputes.revisable import Revision, author_of

# Who asked, and the word that went into the dice.
FIXED = ("on_behalf_of", "luck")
_INSTEAD = "Reverse it, and then give it again."


def why_not_amended(past: PastAction) -> str | None:
    """Why an action that can be reversed cannot be amended, if that is so."""
    if past.secret or not past.order:
        return f"A secret action cannot be amended, because an amendment is public. {_INSTEAD}"
    if passed_time(past):
        return "A month or a year has no input to amend. It can be reversed."
    if past.order.name in WITHDRAWALS:
        return f"Everyone has been sent those words, so they cannot be amended. {_INSTEAD}"
    return None


def every_field(action: Action) -> dict[str, Any]:
    """Its input as the log stores it, and the defaults that some actions leave out of that."""
    return action.model_dump(mode="json") | action.input()


@action("amend_action", "moderator")
class AmendAction(Revision):
    """Give an action of this year again with other input. It keeps its dice, and later play is played again."""

    FORMLESS = True

    changes: dict[str, Any]
    """The fields to change, each with its right value, such as {"amount": 1900}. The rest stay as they were."""

    def _versions(self, state: State) -> tuple[Action, Action]:
        past = state.past(self.action)
        assert past.order
        was = action_of(past.order, past.engine)
        return was, was.parse(was.input() | self.changes)

    def _alterations(self, state: State) -> tuple[Alteration, ...]:
        was, now = self._versions(state)
        old, new = every_field(was), every_field(now)
        fields = (field for field in new if old[field] != new[field])
        return tuple(Alteration(field, old[field], new[field], _kind_named_by(type(was), field)) for field in fields)

    def newly_named(self, state: State) -> list[Mention]:
        return self._versions(state)[1].named

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        past = state.past(self.action)
        why = why_not_amended(past)
        require(not why, "not_amendable", why or "", "action")
        altered = [each.field for each in self._alterations(state)]
        require(altered, "no_change", "That is what the action says already. Change at least one field.")
        for field in FIXED:
            require(field not in altered, "fixed", f"An amendment cannot change this. {_INSTEAD}", field)
        amended = self._versions(state)[1]
        with state.just_before(past.id), state.under(past.engine):
            _check_in_its_place(state, past, amended)

    def decide(self, scene: Scene) -> None:
        past = scene.state.past(self.action)
        assert past.order
        altered = self._alterations(scene.state)
        amended = scene.record(ActionAmended(past.id, past.order.name, author_of(past), scene.action, altered))
        self.settle_disputes(scene, "amended", amended)
        scene.record(Rewound(past.id), amended)


def _kind_named_by(kind: type[Action], field: str) -> str | None:
    schema = kind.model_json_schema()["properties"].get(field, {})
    return next((option["x-ref"] for option in (schema, *schema.get("anyOf", ())) if "x-ref" in option), None)


def _check_in_its_place(state: State, past: PastAction, amended: Action) -> None:
    """The amended action must have been allowed to its author at the time, and must not swap its dice for others."""
    assert past.order
    author = past.order.actor
    amended.require_allowed(state, author)  # in a replay, an action's own `admit` may be more lenient
    amended.admit(state, author)
    public = amended.sealed_for(state, author) is None and amended.blind_for(state, author) is None
    require(public, "not_amendable", f"That would make the action secret, and an amendment is public. {_INSTEAD}")
    if own := past.every_die:
        scene = Scene(state, author, past.id, past.id)
        scene.dice = Dice(EXTREMES[0], 0, own, past.engine)
        scene.corrections, scene.overrulings = past.added, past.overruled
        amended.decide(scene)
        used = scene.dice.rolled.keys()
        message = (
            "That would throw away dice that the action rolled, and roll others in their place. "
            f"{_INSTEAD} The audit will list that as a void."
        )
        require(used <= own.keys() or used >= own.keys(), "would_reroll", message)
