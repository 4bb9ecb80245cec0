"""The one path for every change: check the actor, decide, then append atomically."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

from domain.campaign.opening import BeginEpoch, Open
from domain.core.actions import Action, action_of
from domain.core.actors import HOST, Actor
from domain.core.draws import DrawRequested, draws_of
from domain.core.orders import ActionTaken, Order
from domain.core.refusals import Busy, Refused, require
from domain.core.state import State
from games import DEFAULT_GAME, rules_of
from ledger import beacon, procedure
from ledger.dice_key import DiceKey, KeyTrouble
from ledger.fair_dice import commitment_to, secret_for
from ledger.freezing import freeze, thaw
from ledger.head import Head, key_of
from ledger.lines import read_entry
from ledger.store import Overtaken, Store
from ledger.streams import Stream, no_such_campaign

ADDRESS = re.compile(r"[a-z0-9][a-z0-9_-]{0,49}")
RACES = 25

Clock = Callable[[], datetime]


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
    def __init__(self, store: Store, key: DiceKey, clock: Clock = now) -> None:
        self.store, self.key, self.clock = store, key, clock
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
        opening = Open.parse(details | self.fresh_dice(campaign, 1, epoch))
        return self._run(Stream(self.store, campaign), lambda _: opening, HOST, None)

    def begin_epoch(self, campaign: str, reason: str) -> Receipt:
        def beginning(state: State) -> Action:
            return BeginEpoch.parse({"reason": reason} | self.fresh_dice(campaign, draws_of(state).next))

        stream = self.stream(campaign)
        self.key.create()
        return self._run(stream, beginning, HOST, None)

    def act(self, campaign: str, action: Action, actor: Actor, key: str | None = None) -> Receipt:
        assert action.PERMISSION != "host", "only the ledger chooses an epoch"
        return self._run(self.stream(campaign), lambda _: action, actor, key)

    def conclude(self, campaign: str, signatures: dict[int, str] | None = None) -> bool:
        """Decide the pending request, if its beacon round is among `signatures` or it awaits none."""
        stream = self.stream(campaign)
        try:
            with stream.writing() as head:
                pending = procedure.pending_in(head.state)
                if pending is None or (pending.round and pending.round not in (signatures or {})):
                    return False
                signature = signatures[pending.round] if signatures and pending.round else ""
                if pending.round and not beacon.signs(pending.round, signature):
                    raise Refused("bad_beacon", f"That is not the beacon's signature for round {pending.round}.")
                self._conclude(stream, head, signature)
        except Overtaken:
            return False
        return True

    def awaited(self, campaign: str) -> DrawRequested | None:
        """The request that has no result yet. It is always the last event, so no state is needed."""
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
        with self.stream(campaign).held() as head:
            frozen, position = freeze(head), head.position
        return thaw(frozen, position).state

    def _run(self, stream: Stream, ask: Callable[[State], Action], actor: Actor, key: str | None) -> Receipt:
        for _ in range(RACES):
            try:
                with stream.writing() as head:
                    receipt = self._decide(stream, head, ask(head.state), actor, key)
            except Overtaken:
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

    def _secrets(self, campaign: str, state: State) -> tuple[bytes, bytes]:
        key, draws = self.key.read(campaign), draws_of(state)
        secret, following = (secret_for(key, campaign, draws.epoch, n) for n in (draws.next, draws.next + 1))
        if commitment_to(secret) != draws.commitment:
            raise KeyTrouble("is not the one that this campaign's dice were committed with", campaign)
        return secret, following

    def fresh_dice(self, campaign: str, draw: int, epoch: str | None = None) -> dict[str, object]:
        epoch = epoch or secrets.token_hex(16)
        secret = secret_for(self.key.read(), campaign, epoch, draw)
        return {"epoch": epoch, "commitment": commitment_to(secret)}

    def stamp(self) -> str:
        return self.clock().astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
