"""A moderator's backup of their own campaign. It holds every secret, so it is only for one who may know them all."""

import tempfile
from collections.abc import Iterator
from functools import partial
from typing import IO

from application.application import Application
from application.aside import aside
from domain.core.actors import Actor
from domain.core.facts import Unsealed
from domain.core.lookups import declared
from domain.core.refusals import Forbidden
from formats.backups.archives import back_up
from ledger.lines import read_entry


@aside
def _holds_a_secret_from(application: Application, campaign: str, events: int, moderator: Actor) -> bool:
    kept: set[tuple[int, int]] = set()
    for event in (read_entry(line).event for line in application.ledger.store.lines(campaign, through=events)):
        parts = ((number, part.audience) for number, part in enumerate(event.sealed))
        kept.update((event.position, n) for n, audience in parts if not (audience.alone or audience.admits(moderator)))
        if isinstance(event.fact, Unsealed):
            kept.discard((event.fact.event, event.fact.part))
    # What was for its author alone, such as a withdrawn order, may be in a backup once it can no longer affect play.
    with application.ledger.state(campaign) as state:
        return bool(kept) or any(is_kept(state, moderator) for is_kept in declared("kept_from"))


def backup_for(application: Application, campaign: str, moderator: Actor) -> Iterator[bytes]:
    """It is on the public list of changes of access before a byte of it is given."""
    file = tempfile.TemporaryFile(dir=application.ledger.key.path.parent)  # noqa: SIM115
    try:
        (archived,) = back_up(application, file, [campaign])
        if _holds_a_secret_from(application, campaign, archived.events, moderator):
            message = "It would hold a secret that is kept from you. Ask another moderator, or the server's owner."
            raise Forbidden("secret_kept", message)
        application.accounts.note_backup(campaign, moderator.person or 0)
    except BaseException:
        file.close()
        raise
    return _chunks(file)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, 250_000), b"")
