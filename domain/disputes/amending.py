"""Amending: taking one of this year's actions again with different input.

It keeps its number, its author and its dice.
"""

from typing import Any

from domain.core.actions import Action, action, action_of
from domain.core.actors import Actor, Audience
from domain.core.dice import Dice
from domain.core.facts import Fact, Mention
from domain.core.held_dice import passed_time
from domain.core.history import PastAction
from domain.core.playing import EXTREMES
from domain.core.records import RECORDS
from domain.core.refusals import require
from domain.core.revising import WITHDRAWALS, ActionAmended, Alteration, SecretAmended
from domain.core.rewinding import Rewound
from domain.core.scene import Scene
from domain.core.state import State
from domain.disputes.revisable import Revision

# These fields cannot be amended: who the action was taken for, and the luck word that went into its dice.
FIXED = ("on_behalf_of", "luck")
_INSTEAD = "Reverse it, and then give it again."


def why_not_amended(past: PastAction) -> str | None:
    """Why an action that can be reversed cannot be amended, if that is so."""
    if not past.order:
        return "A secret action is amended under seal, and this amendment is public."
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
    """Give an action of this year again with other input. It keeps its dice, and later play is played again.

    The amendment of a secret action is sealed with it. Only its reason and the action's number are public.

    The amended action must have been allowed to its author at the time. You cannot change its luck word, whom it was
    entered for, or how secret it is. It may need more dice or fewer, but it cannot drop one die and roll another.

    If you change the terms of an offer, its acceptance is dropped and it waits for a new answer. If you amend a plot,
    its accomplices are asked again, and with a new target it waits to be rolled again. You cannot make another
    moderator its target, because they have already read it. A month or an announcement can only be reversed.
    """

    FORMLESS = True
    MAY_BE_SECRET = True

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
        """The records that the amended action names.

        A secret action gives none, because they decide a flag that is public.
        """
        return [] if state.past(self.action).secret else self._versions(state)[1].named

    def sealed_for(self, state: State, actor: Actor) -> Audience | None:
        """Who may read an amendment of a secret action. Of the players who knew the secret, only its author may."""
        past = state.past(self.action)
        if not (past.audience and past.order):
            return None
        author, amended = past.order.author, self._versions(state)[1]
        now = amended.sealed_for(state, past.order.actor) if _all_exist(state, amended.named) else None
        involved = past.audience.involved + (now.involved if now else ())
        return Audience.of(author if author in past.audience.members else None, involved=involved)

    def blind_for(self, state: State, actor: Actor) -> Audience | None:
        sealed = self.sealed_for(state, actor)
        return Audience(involved=sealed.involved) if sealed and state.past(self.action).blind else None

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
        if past.audience and (sealed := self.sealed_for(state, actor)):
            readers = set(actor.bench) - set(past.audience.involved)
            message = f"That would involve a moderator who can already read this secret. {_INSTEAD}"
            require(readers.isdisjoint(sealed.involved), "not_amendable", message)

    def decide(self, scene: Scene) -> None:
        state = scene.state
        past, alterations = state.past(self.action), self._alterations(state)
        assert past.order
        if audience := self.sealed_for(state, scene.actor):
            secret = SecretAmended(past.id, past.order.name, past.order.author, alterations, audience.involved)
            self.amend_under_seal(scene, audience, secret)
        else:
            public = ActionAmended(past.id, past.order.name, past.order.author, scene.action, alterations)
            self._play_again(scene, scene.record(public))

    def amend_under_seal(self, scene: Scene, audience: Audience, secret: Fact) -> None:
        amended = scene.record(ActionAmended(self.action, "sealed", None, scene.action, ()))
        scene.seal(audience, secret, cause=amended)
        self._play_again(scene, amended)

    def _play_again(self, scene: Scene, amended: int) -> None:
        self.settle_disputes(scene, "amended", amended)
        scene.record(Rewound(self.action), amended)


def _all_exist(state: State, named: list[Mention]) -> bool:
    return all(each.id in state.tables[each.kind] for each in named if each.kind in RECORDS)


def _kind_named_by(kind: type[Action], field: str) -> str | None:
    schema = kind.model_json_schema()["properties"].get(field, {})
    return next((option["x-ref"] for option in (schema, *schema.get("anyOf", ())) if "x-ref" in option), None)


def _check_in_its_place(state: State, past: PastAction, amended: Action) -> None:
    """Refuses an amendment that the author could not have made at the time, or that would roll different dice."""
    assert past.order
    author = past.order.actor
    amended.require_allowed(state, author)  # in a replay, an action's own `admit` may be more lenient
    amended.admit(state, author)
    secrecy = (amended.sealed_for(state, author) is not None, amended.blind_for(state, author) is not None)
    message = f"An amendment cannot make an action more secret or less secret than it was. {_INSTEAD}"
    require(secrecy == (past.secret, past.blind), "not_amendable", message)
    if own := past.every_die:
        scene = Scene(state, author, past.id, past.id)
        scene.dice = Dice(EXTREMES[0], 0, own, past.engine, past.secret)
        scene.corrections, scene.overrulings = past.added, past.overruled
        amended.decide(scene)
        used = scene.dice.rolled.keys()
        message = (
            "That would throw away dice that the action rolled, and roll others in their place. "
            f"{_INSTEAD} The audit will list that as a void."
        )
        require(used <= own.keys() or used >= own.keys(), "would_reroll", message)
        # The target of a secret action's first roll is public, and the public audit checks it, so it cannot be amended.
        seen = [(roll.purpose, roll.character) for roll in (*past.rolls[:1], *state.rolled[:1])]
        message = f"That would turn the roll against someone else. {_INSTEAD}"
        require(not past.secret or past.blind or seen[:1] == seen[1:], "not_amendable", message)
