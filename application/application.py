"""Taking actions and reading a campaign, as a member, a visitor or the host."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from functools import partial
from typing import Any

from msgspec import Struct
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from application.accounts import Accounts
from application.revisions import OutsideMoment, Revisions
from application.site import Site
from domain.core.actions import Action, action_named
from domain.core.actors import HOST, Actor
from domain.core.fields import Form, Lookup
from domain.core.refusals import Busy, Forbidden, Missing, Refused, require
from domain.subjects import parts_in
from ledger.ledger import Ledger, Receipt, Sequel
from ledger.lines import read_line
from ledger.streams import no_such_campaign
from projections.reading import names
from projections.reading.chronicle import ChronicleQuery, Line, chronicle
from projections.reading.listings import listing_named
from projections.reading.reader import Reader
from projections.reading.readers import Readers
from projections.reading.rolls import Roll, RollQuery, action_numbered, rolls
from projections.writing.projector import Projector

log = logging.getLogger(__name__)

# How long an action waits for a pending turn before it is told to try again.
PATIENCE = 2.0
MAX_KEY = 200
MAX_SHOWN = 100


class Outcome(Struct, frozen=True):
    action: int
    name: str
    status: str
    year: int
    checkpoint: str
    # It had been asked for before, and was not done twice.
    repeated: bool
    created: dict[str, list[int]]
    # The first hundred of each. The lists have the rest.
    news: list[Line]
    rolls: list[Roll]


def outcome_in(reader: Reader, receipt: Receipt) -> Outcome:
    taken = action_numbered(reader, receipt.action)
    done = taken.status != "pending"
    news = chronicle(reader, ChronicleQuery(action=taken.id, limit=MAX_SHOWN)) if done else []
    rolled = rolls(reader, RollQuery(action=taken.id, limit=MAX_SHOWN)) if done else []
    result = (taken.id, taken.name, taken.status, taken.year, taken.checkpoint)
    return Outcome(*result, receipt.repeated, taken.created, news, rolled)


Wake = Callable[["Application", str], None]
"""Tells the workers that a campaign has something for them. They would also find it by sweeping."""


def _address_to_moderator(refusal: Refused, player: str) -> None:
    """The rules speak to the player, as in “Alchi is not your character”, even if a moderator entered the action."""
    message = f"You entered this for {player}, so it has only their rights. {player} would be told: “{refusal}”"
    refusal.args, refusal.problems = (message,), [problem._replace(what=message) for problem in refusal.problems]


class Application:
    def __init__(self, ledger: Ledger, projector: Projector, accounts: Accounts, site: Site, wake: Wake) -> None:
        self.ledger, self.projector, self.accounts, self.site = ledger, projector, accounts, site
        self.readers, self._wake = Readers(projector), wake

    def waking(self, wake: Wake) -> "Application":
        """The same campaigns, with other workers."""
        other = copy(self)
        other._wake = wake
        return other

    def wake(self, campaign: str) -> None:
        self._wake(self, campaign)

    def campaigns(self) -> list[str]:
        return self.ledger.store.campaigns()

    def found(self, campaign: str, details: dict[str, object]) -> None:
        self.ledger.open(campaign, {"name": campaign} | details)
        self.publish(campaign)

    def is_private(self, campaign: str) -> bool:
        return bool(self.accounts.setting(campaign, "private"))

    def admits(self, campaign: str, viewer: Actor) -> bool:
        stranger = viewer.member is None and not viewer.moderates
        return self.ledger.exists(campaign) and not (stranger and self.is_private(campaign))

    def admit(self, campaign: str, viewer: Actor) -> None:
        """To a stranger, a private campaign looks like none at all."""
        if not self.admits(campaign, viewer):
            raise no_such_campaign(campaign)

    @contextmanager
    def read(self, campaign: str, viewer: Actor = HOST, year: int | None = None) -> Iterator[Reader]:
        self.admit(campaign, viewer)
        with self.read_as_admitted(campaign, viewer, year) as reader:
            yield reader

    def read_as_admitted(
        self, campaign: str, viewer: Actor, year: int | None = None, revisions: Revisions | None = None
    ) -> AbstractContextManager[Reader]:
        """For a viewer who has been admitted already. `revisions` spares a query, if they have just been read."""
        outside = OutsideMoment(self.accounts.engine, self.ledger.clock, revisions)
        return self.readers.open(campaign, viewer, partial(self.accounts.names, campaign), year, outside)

    def listed(self, campaign: str, name: str, query: Mapping[str, object], viewer: Actor = HOST) -> list[Any]:
        listing = listing_named(name)
        with self.read(campaign, viewer) as reader:
            asked = listing.query.parse(query, partial(names.lookup, reader))
            return listing.answer(asked.dated(reader), asked)

    def lookup(self, campaign: str, viewer: Actor) -> Lookup:
        def find(kind: str, name: str) -> int:
            with self.read(campaign, viewer) as reader:
                return names.lookup(reader, kind, name)

        return find

    def prepare(self, campaign: str, name: str, input: object, actor: Actor) -> Action:
        """Permission first, then the input, with its names turned into ids."""
        self.admit(campaign, actor)
        kind = action_named(name)
        if kind.PERMISSION == "host":
            raise Forbidden("role", "That is done by a command of its own. It cannot be sent as an action.")
        kind.authorise(actor)
        action = kind.parse(input, self.lookup(campaign, actor))
        self._require_members(campaign, action)
        if action.on_behalf_of and self.accounts.actor(campaign, action.on_behalf_of) is None:
            message = "That member has had their access revoked, so nothing can be entered for them."
            raise Refused("revoked", message, "on_behalf_of")
        for subject in parts_in("application").values():
            if complete := subject.completers.get(name):
                action = complete(self, campaign, action, actor)
        return action

    def act(
        self,
        campaign: str,
        name: str,
        input: object,
        actor: Actor = HOST,
        key: str | None = None,
        then: Sequel | None = None,
    ) -> Receipt:
        fits = key is None or (0 < len(key) <= MAX_KEY and key.isascii() and key.isprintable())
        require(fits, "bad_key", f"An idempotency key is 1 to {MAX_KEY} plain characters.")
        action, deadline = self.prepare(campaign, name, input, actor), time.monotonic() + PATIENCE
        for guard in (guard for subject in parts_in("application").values() for guard in subject.guards):
            guard(self, campaign, action, actor, key)
        while True:
            try:
                receipt = self.ledger.act(campaign, action, actor, key, then)
                break
            except Busy:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
            except Refused as refusal:  # it may name someone by words that are hidden
                with self.read(campaign, actor) as reader:
                    reader.mask.refusal(refusal)
                    if refusal.code == "not_yours" and (player := action.acting(actor).member) != actor.member:
                        _address_to_moderator(refusal, reader.members.get(player or 0, "that player"))
                raise
        self.publish(campaign)
        self.wake(campaign)
        return receipt

    def conclude(self, campaign: str, signatures: dict[int, str] | None = None) -> None:
        """Decide the pending turn or roll. Running this twice is harmless."""
        if self.ledger.conclude(campaign, signatures):
            self.publish(campaign)
            self.wake(campaign)

    def publish(self, campaign: str) -> None:
        """Bring the read models up to date. The action stands even if they fail: a sweep will try again."""
        try:
            self.projector.catch_up(campaign)
        except SQLAlchemyError as error:
            trace = not isinstance(error, OperationalError)
            log.error("The read models of %s are behind its log: %s", campaign, error, exc_info=trace)

    def outcome(self, campaign: str, receipt: Receipt, viewer: Actor = HOST, wait: float = 0) -> Outcome:
        """What came of an action, waiting up to `wait` seconds for a worker."""
        deadline, pause = time.monotonic() + wait, 0.005
        while True:
            with self.read(campaign, viewer) as reader:
                if reader.position >= receipt.action:
                    outcome = outcome_in(reader, receipt)
                else:  # the read models are behind. The action is stored, so this must not look like a refusal
                    checkpoint = read_line(self.ledger.store.line_at(campaign, receipt.action)).hash
                    known = (receipt.action, "", "pending", reader.present, checkpoint, receipt.repeated)
                    outcome = Outcome(*known, {}, [], [])
            if outcome.status != "pending" or time.monotonic() >= deadline:
                return outcome
            time.sleep(pause := min(pause * 1.3, 0.1))

    def _require_members(self, campaign: str, form: Form) -> None:
        named = {mention.id for mention in form.named if mention.kind == "member"}
        if unknown := named and named - self.accounts.names(campaign).keys():
            raise Missing("not_found", f"There is no member {min(unknown)}.")

    def close(self) -> None:
        self.ledger.store.close()
        self.projector.engine.dispose()
        self.accounts.engine.dispose()
