"""Whether what a form concerns has changed since it was shown: the records that it names, and what it would write."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import to_builtins

from application.application import Application
from domain.campaign.order import aftermath
from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.facts import Mention
from domain.core.orders import Order
from domain.core.playing import EXTREMES, trying
from domain.core.records import RECORDS, Journal, Key, SecretRecord
from domain.core.refusals import Busy, Refused
from domain.core.state import State
from domain.year_undo.taking_back import TakeBackYear
from ledger import procedure
from ledger.head import key_of
from projections.reading.names import titles

# What matters of a record to a form that names it. Of any other kind, all of it does.
MATTERS: dict[str, tuple[str, ...]] = {
    "character": ("alive", "captor"),
    "dynasty": (),
    "territory": ("holder",),
    "title": ("holder",),
    "tribe": (),
    "region": (),
    "duel": ("rounds",),
    "encounter": ("round",),
    "band": (),
    "fighter": (),
    "hero": (),
}
# A form that names one of these concerns also the record that it is part of, in the field named for that kind.
PART_OF = {"band": "encounter"}
# Actions add to these or take from them, so that two in a row both count.
TALLIES = {"treasury", "abeyance", "legacy", "census", "duel", "encounter", "band", "fighter"}

Path = tuple[str, ...]


class Stale(Refused):
    """What the form concerns has changed. Sent again from the page that says so, it is taken."""

    def __init__(self, what: str) -> None:
        message = f"{what} since this form was opened. Look it over, and send it again if you still mean it."
        super().__init__("stale", message)


def sent_before(application: Application, campaign: str, actor: Actor, key: str) -> int | None:
    with application.ledger.stream(campaign).held() as head:
        return head.keys.get(key_of(actor.member, key))


def _differences(was: Any, now: Any, path: Path = ()) -> Iterator[Path]:
    if isinstance(was, dict) and isinstance(now, dict):
        for name in was.keys() | now.keys():
            yield from _differences(was.get(name), now.get(name), (*path, str(name)))
    elif was != now:
        yield path


def _edits(was: object, now: object) -> set[Path]:
    return set(_differences(to_builtins(was), to_builtins(now)))


def _overlap(some: set[Path], others: set[Path]) -> bool:
    return any(one[: len(other)] == other[: len(one)] for one in some for other in others)


def _as_seen(state: State, seen: int) -> Journal | None:
    """How each record that has since been touched then stood. None if the history no longer tells."""
    kept = state.last_year + state.history
    since = [past for past in kept if past.id > seen]
    if len(since) == len(kept) or any(p.rewound or (p.order and p.order.name == TakeBackYear.NAME) for p in since):
        return None
    then: Journal = {}
    for past in reversed(since):
        then |= past.before
    return then


def _named(state: State, action: Action) -> list[Key]:
    named = [(one.kind, one.id) for one in action.named if one.kind in RECORDS]
    wholes = [(PART_OF[k], getattr(state.tables[k][id], PART_OF[k])) for k, id in named if k in PART_OF]
    return named + wholes


def _written(state: State, action: Action, actor: Actor) -> Mapping[Key, set[Path]]:
    if action.rolls(state) or action.CONFIRMED or action.INTERRUPTS:
        return {}
    with trying(state, action, actor, EXTREMES[0], aftermath):
        return {(kind, id): _edits(was, now) for kind, id, was, now in state.changes() if kind not in TALLIES}


def _overtaken(state: State, action: Action, actor: Actor, then: Journal) -> Key | None:
    def changed(key: Key, paths: set[Path]) -> bool:
        now = state.tables[key[0]].get(key[1])
        was = then.get(key, now)
        known = all(one.audience.admits(actor) for one in (was, now) if isinstance(one, SecretRecord))
        return known and _overlap(_edits(was, now), paths)

    for key in _named(state, action):
        if changed(key, {(field,) for field in MATTERS[key[0]]} if key[0] in MATTERS else {()}):
            return key
    written = _written(state, action, actor)
    return next((key for key, paths in written.items() if changed(key, paths)), None)


def require_fresh(application: Application, campaign: str, name: str, input: object, actor: Actor, seen: int) -> None:
    """`seen` is where the log stood when the form was shown."""
    tip = application.ledger.store.tip(campaign)
    if tip is None or tip.position <= seen:
        return
    action = application.prepare(campaign, name, input, actor)
    with application.ledger.state(campaign) as state:
        try:
            procedure.admit(state, action, Order(name, action.input(), actor))
        except Busy:
            raise
        except Refused:
            return  # taking it will say why, which tells more
        then = _as_seen(state, seen)
        if then is None and _named(state, action):
            raise Stale("Play has been corrected, or years have passed,")
        overtaken = _overtaken(state, action, actor, then) if then else None
    if overtaken:
        with application.read(campaign, actor) as reader:
            (title,) = titles(reader, [Mention(*overtaken)]).values()
        noun = overtaken[0].replace("_", " ")
        raise Stale(f"{f'The {noun}' if title == f'{noun} {overtaken[1]}' else title} has changed")
