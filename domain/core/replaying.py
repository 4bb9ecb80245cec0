"""Playing the year's actions again after a rewind, in order, each with its own dice and under its own engine.

No subject has code to undo anything: an action that is still allowed is simply decided again.

A correction, a reversal or an amendment is one step of the log. Its `rewound` event puts the old records back, and
each `replayed` event is followed by the events of one action. For that to work, a subject must keep these rules:

- Declare each roll's `Purpose` in the subject's `purposes`. If it takes modifiers, add `scene.added(die)`. If it can
  be overruled alone, honour `scene.overruled(die)`.
- Label a die by who rolls it and what for, so that it shows the same number even if other characters' fates change. A
  die of a month or a turn also needs its date in the label, because it is kept under that label if the time is taken
  back.
- Let no decision depend on a new id or an event's position, and take several ids with `next_ids`.
- If one action or a turn can make several records of a kind, define their `identity`.
- Store what the author meant, such as "everyone attacks", and not a list that a form made from it. In a replay,
  `state.last_played` is how the action went before.
- If a death changes your record, and sparing should give it back, add a `Bond` to the subject's `bonds`.

An action *falls*, or is dropped from the replay, if its `check` or one of the subjects' `replay_bars` now refuses it.
A player's action also falls if it would add more to `state.cost` than it did before.
"""

from collections import ChainMap, defaultdict
from collections.abc import Callable, Mapping

from domain.core import engine_2
from domain.core.actions import Action, action_of
from domain.core.actors import HOST
from domain.core.dice import Dice, Die
from domain.core.held_dice import keeping, kept_dice, passed_time
from domain.core.history import PastAction
from domain.core.identities import record_ids, roll_ids
from domain.core.money import MONEY
from domain.core.numbering import ROLL, Plan
from domain.core.objections import action_in_words, objection
from domain.core.orders import RulingMade
from domain.core.records import Record
from domain.core.revising import ActionAmended, ActionReversed, RollsVoided
from domain.core.rewinding import Replayed, Rewound, drop
from domain.core.scene import Phase, Scene
from domain.core.sealed_stubs import SealedActionStub, bound
from domain.core.state import State
from domain.core.undoing import RollStruck, StruckRoll
from domain.core.years import MonthBegan, YearBegan

StandIn = Callable[[PastAction, Action | None, int], SealedActionStub]
"""Gives an audit that lacks secrets the stub of an action that needs them, from the log's events at a position."""


def replay(ruling: Scene, aftermath: Phase, trust: StandIn | None = None) -> None:
    _Replay(ruling, aftermath, trust).run()


class _Replay:
    def __init__(self, ruling: Scene, aftermath: Phase, trust: StandIn | None) -> None:
        self.ruling, self.state, self.aftermath, self.trust = ruling, ruling.state, aftermath, trust
        # Ids and dice are given by the ruling's engine, while each action is decided under its own.
        self.engine = self.state.engine
        (self.rewound,) = ruling.recorded(Rewound).values()
        self.reason = self.state[RulingMade][ruling.action].reason
        self.amending, self.reversing = bool(ruling.recorded(ActionAmended)), bool(ruling.recorded(ActionReversed))
        change = "was reversed" if self.reversing else "was amended" if self.amending else "had a roll changed"
        assert self.state.awaiting
        self.cause = f"{action_in_words(self.state.awaiting[0])} {change}"

    def run(self) -> None:
        ruling, state = self.ruling, self.state
        assert state.awaiting
        first, struck, fallen = state.awaiting[0], list[RollStruck](), list[PastAction]()
        for past in list(state.awaiting):
            action = action_of(past.order, past.engine).replayed() if past.order else None
            # This choice uses only public facts, so the replay reveals nothing about a secret action except that it
            # exists.
            passed_over = past.is_left_as_it_was if past.secret else (past.fell or action is None)
            if passed_over and past is not first:
                continue
            ruling.record(Replayed(past.id))
            with state.under(past.engine):
                scene = self._play(past, action)
            ruling.events += scene.events
            ruling.position = scene.position
            struck += _struck(state, past, ruling.action, self.reason)
            if state.current.fell and not past.secret:
                fallen.append(past)
        ruling.record(Replayed())
        for strike in struck:
            ruling.record(strike)
        if self.amending or self.reversing:
            self._account_for_dice(first, fallen, struck)

    def _play(self, past: PastAction, action: Action | None) -> Scene:
        disputed = past.id == self.rewound.to
        undone = disputed and self.rewound.without_it
        if self.trust and (past.order is None or (action and action.names_a_secret)):
            action = self.trust(past, action, self.ruling.position)
            corrected = disputed and not (undone or self.amending)
            bound(action.ROLLS or not corrected, "It does not play the disputed action again.")
        why = None if disputed else objection(self.state, past, action, self.engine, self.cause)
        if undone:
            why = f"{'It was reversed' if self.reversing else 'Its roll was overruled'}: “{self.reason}”"
        if not why:
            assert action
            opening, last_ids = self.state.opening, dict(self.state.last_ids)
            scene = self._keeping_ids(past, action)
            why = None if disputed else self._costs_more(past, action)
            if not why:
                return scene
            self.state.start_again(opening, last_ids)
        drop(scene := self._scene_for(past), past, why, self.ruling.action, past.steps)
        return scene

    def _costs_more(self, past: PastAction, action: Action) -> str | None:
        """A player agreed to what an action cost then, in money and in each good.

        A roll stands all the same if only dice were corrected, or if a moderator imposed it.
        """
        state = self.state
        dearer = [key for key, amount in state.cost.items() if amount > past.cost.get(key, 0)]
        if self.engine < 3 or past.secret or not dearer or action.PERMISSION != "player":
            return None
        assert past.order
        by_moderator = action.acting(past.order.actor).moderates
        if past.rolls and (by_moderator or not (self.amending or self.reversing)):
            return None

        def said(key: str, amount: int) -> str:
            return state.rules.words.money(amount) if key == MONEY else f"{amount:,} {state.rules.name_for(key)}"

        return " ".join(
            f"It would now cost {said(key, state.cost[key])}, and its player had agreed to "
            f"{said(key, past.cost.get(key, 0))}."
            for key in sorted(dearer, key=lambda key: (key != MONEY, key))
        )

    def _scene_for(self, past: PastAction) -> Scene:
        ruling, state = self.ruling, self.state
        scene = Scene(state, past.order.actor if past.order else HOST, past.id, ruling.position, ruling.action)
        kept, own = kept_dice(state), state.current.dice
        if past.voided:
            kept = {key: die for key, die in kept.items() if key not in past.voided}
        dice: Mapping[str, Die] = ChainMap(own, kept) if own or self.engine >= 3 else own
        assert ruling.dice
        scene.dice = Dice(ruling.dice.faces, ruling.dice.draw, dice, past.engine, past.secret, past.id)
        scene.corrections, scene.overrulings = past.added, past.overruled
        return scene

    def _decide(self, past: PastAction, action: Action) -> tuple[Scene, dict[str, int]]:
        """With the scene comes how many records of each kind the action made on request."""
        scene, state = self._scene_for(past), self.state
        with state.veiled(not past.secret):
            action.decide(scene)
        by_time = bool(scene.recorded(MonthBegan)) or bool(scene.recorded(YearBegan))
        asked_for = {} if by_time else {kind: len(ids) for kind, ids in state.numbering.taken.items()}
        with state.veiled():
            self.aftermath(scene)
        scene.require_every_die_recorded()
        return scene, asked_for

    def _keeping_ids(self, past: PastAction, action: Action) -> Scene:
        """Later orders name things by id, so whatever the action makes again must get the id that it had.

        Ids are first given in their old order. If that puts one on the wrong thing, the action is decided once more.
        """
        state, disputed = self.state, past.id == self.rewound.to
        opening, last_ids = state.opening, dict(state.last_ids)
        made: defaultdict[str, list[Record]] = defaultdict(list)
        for record in state.once_made.get(past.id, ()):
            # If the id is in use, `id_for` has given it to an earlier action.
            if record.id not in state.tables[record.KIND]:
                made[record.KIND].append(record)
        changing = {*past.voided, *past.added} if disputed else ()
        plan: Plan = {kind: [record.id for record in records] for kind, records in made.items()}
        state.numbering.follow(plan | {ROLL: [None if roll.key in changing else roll.id for roll in past.rolls]})
        scene, asked_for = self._decide(past, action)
        taken = state.numbering.taken
        right = {kind: self._ids(kind, made[kind], asked_for.get(kind, 0)) for kind in taken if kind != ROLL}
        if disputed and isinstance(action, SealedActionStub):
            right[ROLL] = [id if id and action.keeps_roll(id) else None for id in roll_ids(past, state.rolled, False)]
        else:
            right[ROLL] = roll_ids(past, state.rolled, disputed or not past.secret, disputed and self.amending)
        if any(
            id != wanted if wanted else id <= last_ids.get(kind, 0)
            for kind, ids in taken.items()
            for id, wanted in zip(ids, right[kind], strict=True)
        ):
            state.start_again(opening, last_ids)
            state.numbering.follow(right)
            scene, _ = self._decide(past, action)
        state.numbering.follow(None)
        return scene

    def _ids(self, kind: str, old: list[Record], asked_for: int) -> list[int | None]:
        new = [self.state.tables[kind].get(id) for id in self.state.numbering.taken[kind]]
        return record_ids(old, new, asked_for) if self.engine >= 3 else engine_2.ids_by_identity(kind, old, new)

    def _account_for_dice(self, first: PastAction, fallen: list[PastAction], struck: list[RollStruck]) -> None:
        """Dice that go with a month are kept for next time. Any others that a reversal throws away are a void."""
        made = {(record.KIND, record.id): record for records in self.state.once_made.values() for record in records}
        undone = {(kind, id) for kind, id in made if id not in self.state.tables[kind]}
        thrown_away = {strike.id for strike in struck if strike.successor is None}
        for past in fallen:
            if past.every_die and (passed_time(first) or passed_time(past)) and (kept := keeping(past, undone, made)):
                self.ruling.record(kept)
                thrown_away -= {roll.id for roll in past.rolls}
        if thrown_away:
            self.ruling.record(RollsVoided(tuple(sorted(thrown_away))))


def _struck(state: State, past: PastAction, ruling: int, reason: str) -> list[RollStruck]:
    """The action's rolls that are no more. The one that follows an overruled roll is overruled too."""
    standing = {roll.id for roll in state.rolled}
    successors = {roll.key: roll.id for roll in state.rolled}
    strikes = []
    for roll in (roll for roll in past.rolls if roll.id not in standing):
        successor, earlier = successors.get(roll.key), state[StruckRoll].get(roll.id)
        why = (earlier.ruling, earlier.reason) if earlier else (ruling, reason)
        strikes.append(RollStruck(roll.id, *why, successor, replayed=True))
        if earlier and successor:
            strikes.append(RollStruck(successor, *why, replayed=earlier.replayed))
    return strikes
