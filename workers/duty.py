"""A duty is background work that can be found by a query, and is harmless to do twice. So no job is ever lost."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from application.application import Application


@dataclass(frozen=True)
class Duty:
    name: str
    # Both take the application and a campaign.
    due: Callable[[Application, str], bool]
    work: Callable[[Application, str], None]
    # A command with no workers does these before it returns. The rest wait for a server.
    prompt: bool = False
    # For work that is due at a set time, even in an idle campaign. It finds all such campaigns with one query.
    alarms: Callable[[Application], Iterable[str]] | None = None
    # It belongs to no campaign, and is asked about under the name SERVER.
    for_server: bool = False
