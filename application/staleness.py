"""A form is stale if something that it depends on has changed since it was shown.

`require_fresh` is the check. What was true then comes from the log, for the records that an action names or would
write, or from the form itself, for the values that an edit form opened with.
"""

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
from ledger import procedure
from ledger.head import key_of
from projections.reading.names import titles

Path = tuple[str, ...]


class Stale(Refused):
    """Sent again from the page that says so, the form is taken. It comes back with the `merged` input, if any."""

    def __init__(self, what: str, merged: dict[str, Any] | None = None, when: str = "since") -> None:
        message = f"{what} {when} this form was opened. Look it over, and send it again if you still mean it."
        super().__init__("stale", message)
        self.merged = merged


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


def require_fresh(what: str, then: object, now: object, fields: set[Path]) -> None:
    """Refuse if `then` and `now` differ in any of these fields, or in anything inside one."""
    for changed in _edits(then, now):
        if any(changed[: len(field)] == field[: len(changed)] for field in fields):
            raise Stale(f"{what} has changed")


def _as_seen(state: State, seen: int) -> Journal | None:
    """How each record that has since been touched then stood. None if the history no longer tells."""
    kept = state.last_year + state.history
    since = [past for past in kept if past.id > seen]
    if len(since) == len(kept) or any(past.rewound for past in since):
        return None
    then: Journal = {}
    for past in reversed(since):
        then |= past.before
    return then


def _named(state: State, action: Action) -> list[Key]:
    named = [(one.kind, one.id) for one in action.named if one.kind in RECORDS]
    wholes = [(whole, getattr(state.tables[kind][id], whole)) for kind, id in named if (whole := RECORDS[kind].PART_OF)]
    return named + wholes


def _written(state: State, action: Action, actor: Actor) -> Mapping[Key, set[Path]]:
    if action.rolls(state) or action.CONFIRMED or action.INTERRUPTS:
        return {}
    with trying(state, action, actor, EXTREMES[0], aftermath):
        return {(kind, id): _edits(was, now) for kind, id, was, now in state.changes() if not RECORDS[kind].TALLY}


def _depended_on(state: State, action: Action, actor: Actor) -> dict[Key, set[Path]]:
    """The watched fields of the records that the action names, and the fields that it would write."""
    fields: dict[Key, set[Path]] = {}
    for key in _named(state, action):
        watched = RECORDS[key[0]].WATCHED
        fields[key] = {()} if watched is None else {(field,) for field in watched}
    for key, written in _written(state, action, actor).items():
        fields.setdefault(key, set()).update(written)
    return fields


def require_fresh_records(
    application: Application, campaign: str, name: str, input: object, actor: Actor, seen: int
) -> None:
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
        if not then:
            return
        fields = _depended_on(state, action, actor)
        touched = {key: (then[key], state.tables[key[0]].get(key[1])) for key in fields if key in then}
    for (kind, id), versions in touched.items():
        if all(one.audience.admits(actor) for one in versions if isinstance(one, SecretRecord)):
            require_fresh(_title(application, campaign, actor, Mention(kind, id)), *versions, fields[kind, id])


def _title(application: Application, campaign: str, actor: Actor, record: Mention) -> str:
    with application.read(campaign, actor) as reader:
        title = titles(reader, [record])[record]
    noun = record.kind.replace("_", " ")
    return f"The {noun}" if title == f"{noun} {record.id}" else title
