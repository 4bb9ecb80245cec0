"""Settling an argument: one roll explained and replayed, a whole campaign audited, the log handed over."""

from collections.abc import Iterator

from msgspec import Struct, structs

from application.application import Application
from application.aside import aside
from domain.core.actors import HOST, Actor
from domain.core.dice import Rolled, Workings
from domain.core.facts import PlainTelling, spelled_out
from domain.core.purposes import purpose_named
from domain.core.scene import Event
from ledger.audit import audit_action, verify
from ledger.findings import VERDICTS, Audit, Note, Verdict
from ledger.lines import public_line, read_entry
from projections.reading.masking import Mask
from projections.reading.reader import Reader
from projections.reading.rolls import (
    ActionView,
    Draw,
    DrawQuery,
    Roll,
    action_numbered,
    draws,
    read_as_logged,
    roll_numbered,
)


class RollAudit(Struct, frozen=True):
    roll: Roll
    action: ActionView
    # One draw, unless a redone action kept dice from an earlier one.
    draws: list[Draw]
    committed_at: str
    verdict: Verdict
    failure: Note | None
    explanation: list[str]
    # The lines of its action that the log words otherwise, as the replay tells them, by event.
    retold: dict[int, PlainTelling] = {}


def log_of(application: Application, campaign: str, public: bool) -> Iterator[bytes]:
    application.ledger.stream(campaign)
    lines = application.ledger.store.lines(campaign)
    return map(public_line, lines) if public else lines


@aside
def public_log_after(application: Application, campaign: str, position: int, most: int) -> tuple[bytes, int]:
    """Up to `most` lines of the public log, and how many there are."""
    lines = [public_line(line) + b"\n" for line in application.ledger.store.lines(campaign, position, position + most)]
    return b"".join(lines), len(lines)


@aside
def audit_campaign(application: Application, campaign: str, viewer: Actor = HOST) -> Audit:
    """Only the host's audit opens sealed parts. Anyone else's finds what they could find in the public log."""
    application.admit(campaign, viewer)
    audit = verify(log_of(application, campaign, public=viewer.role != "host"), whole=viewer.role == "host")
    if viewer.role == "host":  # whose audit must work even on a log that no read model can be made from
        return audit
    with application.read(campaign, viewer) as reader:
        return reader.mask(audit)


@aside
def audit_one_roll(application: Application, campaign: str, id: int, viewer: Actor = HOST) -> RollAudit:
    with application.read(campaign, viewer) as reader:
        roll = roll_numbered(reader, id)
        action, sources = action_numbered(reader, roll.action), _draws_of(reader, roll)
        committed_at = action_numbered(reader, sources[0].committed_by).at
        (position, shown), mask, words = read_as_logged(reader, id), reader.mask, reader.rules.words
    audit, wording = audit_action(application.ledger.stream(campaign), roll.action)
    failure = audit.failure or _misreported(application, campaign, position, shown, mask)
    if position in wording and not failure:
        roll = _as_worded_today(roll, wording[position])
    verdict: Verdict = (
        "failed" if failure else "sealed" if roll.sealed else next(v for v, n in audit.verdicts.items() if n)
    )
    told = [*explained(roll, words.year(roll.year)), *_commitments(sources, committed_at, action), VERDICTS[verdict]]
    retold = {at: spelled_out(telling, words) for at, event in wording.items() if (telling := event.fact.tell())}
    if failure:
        told.append(f"Event {failure.event}: {failure.text}")
    return mask(RollAudit(roll, action, sources, committed_at, verdict, failure, told, retold))


def _as_worded_today(roll: Roll, decided: Event) -> Roll:
    """A roll with today's wording. The audit does not check stored wording, so readers see the replay's own."""
    whole = (part.fact.whole for part in decided.sealed if isinstance(part.fact, Workings) and not roll.sealed)
    today = next(whole, decided.fact)
    assert isinstance(today, Rolled)
    return structs.replace(roll, rows=today.rows, modifiers=today.modifiers)


def _misreported(application: Application, campaign: str, position: int, shown: Rolled, mask: Mask) -> Note | None:
    """Check the read model against the log, because the audit checks only the log, and readers see the read model."""
    event = read_entry(application.ledger.store.line_at(campaign, position)).event
    event = mask(event)
    if shown == event.fact or Workings(shown) in [part.fact for part in event.sealed]:
        return None
    return Note(position, event.year, "What is shown here is not what the log holds. The host should run a rebuild.")


def _draws_of(reader: Reader, roll: Roll) -> list[Draw]:
    numbers = sorted({die.draw for die in roll.dice} or {roll.draw})
    return [draw for number in numbers for draw in draws(reader, DrawQuery(number=number))]


def explained(roll: Roll, year: str) -> list[str]:
    if roll.is_against:
        told = [f"In {year}, dice were rolled for an attempt on {roll.character_name}."]
    else:
        told = [f"In {year}, {roll.character_name or 'dice were'} rolled {roll.what_for}."]
    told += [f"The d{die.sides} labelled {die.label} came up {die.value}." for die in roll.dice]
    told += [f"{modifier.value:+d} for {modifier.name}: {modifier.source}." for modifier in roll.modifiers]
    if not roll.modifiers and not roll.sealed and not purpose_named(roll.purpose).free:
        told.append("No modifiers applied.")
    if roll.modifies_chance:
        told.append(f"They move the chance, not the die: {roll.total} stood against a threshold of {roll.threshold}.")
    elif roll.total is not None and roll.threshold is not None:
        told.append(f"The total was {roll.total}, against a threshold of {roll.threshold}.")
    told += [f"{row}." for row in roll.rows]
    told.append(f"Outcome: {roll.outcome.replace('_', ' ')}.")
    told += [f"It takes the place of roll {roll.replaces}."] if roll.replaces else []
    told += [f"A ruling later struck this roll: {roll.struck}"] if roll.struck else []
    return told + ([f"Roll {roll.replaced_by} took its place."] if roll.replaced_by else [])


def _commitments(sources: list[Draw], committed_at: str, action: ActionView) -> Iterator[str]:
    yield f"These dice were committed to at {committed_at}, and asked for at {action.at}."
    for draw in sources:
        revealed = f"Its secret is {draw.secret}" if draw.secret else "Its secret is still sealed"
        luck = f", mixed with the luck word “{draw.luck}”" if draw.luck else ""
        beacon = f", and with round {draw.round} of the drand beacon" if draw.round else ""
        yield f"Draw {draw.number} had the commitment {draw.commitment}. {revealed}{luck}{beacon}."
