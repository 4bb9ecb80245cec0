"""Members who arrive with a file, and stay only if the file is taken in."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sqlalchemy import delete

from application.accounts import NewMember, members
from application.application import Application
from domain.core.refusals import Refused


@contextmanager
def enrolling(application: Application, campaign: str, names: Iterable[str]) -> Iterator[None]:
    """Add players without a credential, and take them off again if what they were added for is refused.

    After any other failure the action may yet be in the log, so they stay: their ids must not go to others.
    """
    added: list[int] = []
    try:
        for name in names:
            added.append(application.accounts.add(campaign, NewMember(name=name)).id)
        yield
    except Refused:
        with application.accounts.engine.begin() as connection:
            connection.execute(delete(members).where(members.c.campaign == campaign, members.c.id.in_(added)))
        raise
