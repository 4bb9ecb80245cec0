"""The one path for every change: check the actor, decide, then append atomically.

If another process appends first, the stream's primary key refuses the append. The action is then undone in place, and
decided again. After `RACES` lost races the caller is told to try again, which can happen to a long correction on a
busy campaign.

An idempotency key belongs to its member, and a campaign remembers only its latest keys.
"""

import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

from domain.campaign.opening import BeginEpoch, Open
from domain.core.actions import Action, action_of
from domain.core.actors import HOST, Actor
from domain.core.draws import DrawRequested, Draws, draws_of
from domain.core.orders import ActionTaken, Order
from domain.core.records import Page
from domain.core.refusals import Busy, Refused, require
from domain.core.state import ONLY, State
from games import DEFAULT_GAME, rules_of
from ledger import beacon, procedure
from ledger.dice_key import DiceKey, KeyTrouble
from ledger.draw_marks import DrawMarks
from ledger.fair_dice import commitment_to, secret_for
from ledger.head import Head, key_of
from ledger.lines import read_entry
from ledger.store import AppendConflict, Store
from ledger.streams import Stream, no_such_campaign

ADDRESS = re.compile(r"[a-z0-9][a-z0-9_-]{0,49}")
RACES = 25
COPIED = "The database was put back to an earlier copy, whose next dice had already been used."
TIME_WENT_BACK = "The server's time went back, to before the time of an earlier action."

Clock = Callable[[], datetime]
Sequel = Callable[[State], Iterable[Action]]
"""Given the state after an action, the actions that are stored together with it. If one is refused, none is stored."""


def now() -> datetime:
    return datetime.now(UTC)


def check_address(campaign: str) -> None:
    message = "A campaign's address is 1 to 50 small letters, digits, hyphens or underscores, such as red-steppe."
    require(ADDRESS.fullmatch(campaign), "bad_address", message, "campaign")


class Receipt(NamedTuple):
    action: int
    # Its request is stored, and a worker will decide it.
    pending: bool = False
    # It had been asked for before, so nothing new was stored.
    repeated: bool = False


class Ledger:
    def __init__(self, store: Store, key: DiceKey, marks: DrawMarks, clock: Clock = now) -> None:
        self.store, self.key, self.marks, self.clock = store, key, marks, clock
        self._streams: dict[str, Stream] = {}

    def exists(self, campaign: str) -> bool:
        return bool(ADDRESS.fullmatch(campaign) and self.store.tip(campaign))

    def stream(self, campaign: str) -> Stream:
        if not self.exists(campaign):
            raise no_such_campaign(campaign)
        return self._streams.setdefault(campaign, Stream(self.store, campaign))

    def open(self, campaign: str, details: dict[str, object], epoch: str | None = None) -> Receipt:
        check_address(campaign)
        game = details.get("game") or DEFAULT_GAME
        details = details | {"game": rules_of(game) if isinstance(game, str) else game}
        Open.parse(details | {"epoch": "", "commitment": ""})
        # A key is made only for the first campaign. After that, a missing one has been lost.
        if not self.store.campaigns():
            self.key.create()
        opening = Open.parse(details | self._fresh_dice(campaign, 1, epoch))
        return self._run(Stream(self.store, campaign), lambda _: opening, HOST, None)

    def begin_epoch(self, campaign: str, reason: str) -> Receipt:
        stream = self.stream(campaign)
        self.key.create()
        return self._run(stream, lambda state: self.new_epoch(campaign, state, reason), HOST, None)

    def act(
        self, campaign: str, action: Action, actor: Actor, key: str | None = None, then: Sequel | None = None
    ) -> Receipt:
        assert action.PERMISSION != "host", "only the ledger chooses an epoch"
        return self._run(self.stream(campaign), lambda _: action, actor, key, then)

    def conclude(self, campaign: str, signatures: dict[int, str] | None = None) -> bool:
        """Decide the pending request, if its beacon round is among `signatures` or it awaits none."""
        stream = self.stream(campaign)
        try:
            with self._writing(stream) as head:
                pending = procedure.pending_in(head.state)
                if pending and self._is_a_copy(campaign, head.state):
                    self._start_afresh(stream, head, COPIED)
                    return True
                if pending is None or (pending.round and pending.round not in (signatures or {})):
                    return False
                signature = signatures[pending.round] if signatures and pending.round else ""
                if pending.round and not beacon.signs(pending.round, signature):
                    raise Refused("bad_beacon", f"That is not the beacon's signature for round {pending.round}.")
                self._conclude(stream, head, signature)
        except AppendConflict:
            return False
        return True

    def awaited(self, campaign: str) -> DrawRequested | None:
        """The request for dice that has no result yet, if any. It is always the last event, so no state is needed."""
        tip = self.store.tip(campaign)
        fact = read_entry(tip.line).event.fact if tip and tip.type == DrawRequested.TYPE else None
        return fact if isinstance(fact, DrawRequested) else None

    @contextmanager
    def state(self, campaign: str) -> Iterator[State]:
        """The live state, secrets included, to read and not to keep. Actions wait meanwhile."""
        with self.stream(campaign).held() as head:
            yield head.state

    def keep_up(self) -> None:
        """Bring each state that this process holds up to the end of its log."""
        for stream in list(self._streams.values()):
            stream.keep_up()

    def copy_of_state(self, campaign: str) -> State:
        """A state of the caller's own, secrets included. Records are immutable, so the lock is held only briefly."""
        with self.state(campaign) as live:
            rows = {kind: list(table) for kind, table in live.tables.items()}
            past = dict(live.last_ids), list(live.history), list(live.last_year)
        state = State()
        for kind, records in rows.items():
            state.tables[kind].load(Page(records))
        state.resume(*past)
        return state

    @contextmanager
    def _writing(self, stream: Stream) -> Iterator[Head]:
        """Write to a stream, and mark a draw as used only after it is stored.

        If it were marked first, a crash would begin a new epoch, and so roll the dice again.
        """
        with stream.writing() as head:
            before = head.state[Draws].get(ONLY)
            yield head
            after = draws_of(head.state)
        if before and after.commitment != before.commitment:
            # Its secret was either revealed, or abandoned for a new epoch.
            self.marks.raise_to(self._series(stream.campaign, before.epoch), before.next)
            if after.epoch != before.epoch and after.next > before.next:
                self.marks.raise_to(self._series(stream.campaign, after.epoch), before.next)

    def _series(self, campaign: str, epoch: str) -> str:
        """A name for one epoch's secrets that reveals none of them. It comes from draw 0, which is never rolled."""
        return commitment_to(secret_for(self.key.read(campaign), campaign, epoch, 0))[:32]

    def _is_a_copy(self, campaign: str, state: State) -> bool:
        draws = draws_of(state)
        return draws.next <= self.marks.highest(self._series(campaign, draws.epoch))

    def _time_went_back(self, state: State) -> bool:
        """Whether the clock is so far back that a request would fail the audit.

        The audit fails a request for a beacon round that was due before an earlier action of the same epoch.
        """
        if not state.rules.beacon or draws_of(state).cancelled:
            return False
        due = beacon.due_at(beacon.round_for(self.clock()))
        for past in reversed((*state.last_year, *state.history)):
            if past.at and datetime.fromisoformat(past.at) >= due:
                return True
            if past.order and past.order.name == BeginEpoch.NAME:
                break
        return False

    def _start_afresh(self, stream: Stream, head: Head, reason: str) -> None:
        action = self.new_epoch(stream.campaign, head.state, reason)
        stream.add(head, procedure.begin(head, action, Order(action.NAME, action.input(), HOST), self.stamp()))

    def _run(
        self, stream: Stream, ask: Callable[[State], Action], actor: Actor, key: str | None, then: Sequel | None = None
    ) -> Receipt:
        for _ in range(RACES):
            try:
                with self._writing(stream) as head:
                    receipt = self._decide(stream, head, ask(head.state), actor, key)
                    for following in then(head.state) if then and not receipt.repeated else ():
                        self._decide(stream, head, following, actor, None)
            except AppendConflict:
                continue
            return receipt
        raise Busy("contended", "The campaign is very busy. Try again in a moment.")

    def _decide(self, stream: Stream, head: Head, action: Action, actor: Actor, key: str | None) -> Receipt:
        action.authorise(actor)
        order, state = Order(action.NAME, action.input(), actor, key), head.state
        if earlier := self._asked_before(stream, head, action, order):
            pending = procedure.pending_in(state)
            return Receipt(earlier, pending is not None and pending.action == earlier, repeated=True)
        procedure.admit(state, action, order)
        if action.rolls(state):
            self._secrets(stream.campaign, state)  # a wrong key refuses now, and leaves no request stuck
            if self._is_a_copy(stream.campaign, state):
                self._start_afresh(stream, head, COPIED)
            elif self._time_went_back(state):
                self._start_afresh(stream, head, TIME_WENT_BACK)
        for prelude in procedure.preludes(state, action):
            stream.add(head, procedure.begin(head, *prelude, self.stamp()))
        id = head.position + 1
        stream.add(head, procedure.begin(head, action, order, self.stamp()))
        pending = procedure.pending_in(state)
        if pending and not (action.QUEUED or pending.round):
            self._conclude(stream, head, "")
        return Receipt(id, procedure.pending_in(state) is not None)

    def _asked_before(self, stream: Stream, head: Head, action: Action, order: Order) -> int | None:
        if order.key and (earlier := head.keys.get(key_of(order.actor.member, order.key))):
            opening = read_entry(self.store.line_at(stream.campaign, earlier)).event
            assert isinstance(opening.fact, ActionTaken)
            first = opening.fact.order or opening.sealed[0].fact
            same = isinstance(first, Order) and first.name == order.name and action_of(first).input() == order.input
            require(same, "key_reused", "That idempotency key was already used for a different request.")
            return earlier
        pending = procedure.pending_in(head.state)
        waiting = head.state.history[-1].order if pending else None
        if pending and waiting and action.repeats(action_of(waiting)):
            return pending.action
        return action.done_as(head.state)

    def _conclude(self, stream: Stream, head: Head, signature: str) -> None:
        secret, following = self._secrets(stream.campaign, head.state)
        stream.add(head, procedure.conclude(head, secret, commitment_to(following), signature))
        # It is stored in the same append, so nobody can act in between.
        if postlude := procedure.postlude(head.state):
            stream.add(head, procedure.begin(head, *postlude, self.stamp()))
            if (pending := procedure.pending_in(head.state)) and not pending.round:
                self._conclude(stream, head, "")

    def _secrets(self, campaign: str, state: State) -> tuple[bytes, bytes]:
        key, draws = self.key.read(campaign), draws_of(state)
        secret, following = (secret_for(key, campaign, draws.epoch, n) for n in (draws.next, draws.next + 1))
        if commitment_to(secret) != draws.commitment:
            raise KeyTrouble("is not the one that this campaign's dice were committed with", campaign)
        return secret, following

    def new_epoch(self, campaign: str, state: State, reason: str) -> Action:
        return BeginEpoch.parse({"reason": reason} | self._fresh_dice(campaign, draws_of(state).next))

    def _fresh_dice(self, campaign: str, draw: int, epoch: str | None = None) -> dict[str, object]:
        epoch = epoch or secrets.token_hex(16)
        secret = secret_for(self.key.read(), campaign, epoch, draw)
        return {"epoch": epoch, "commitment": commitment_to(secret)}

    def stamp(self) -> str:
        return self.clock().astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
