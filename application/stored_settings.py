"""What a campaign keeps outside its log for a duty, where two workers may reach for it at once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import convert, to_builtins
from sqlalchemy import select, update

from application.accounts import settings
from application.application import Application
from application.followers import Reached
from ledger.database import read_once

T = TypeVar("T")


@dataclass(frozen=True)
class StoredSetting(Generic[T]):
    name: str
    kind: type[T]

    def get(self, application: Application, campaign: str) -> T | None:
        stored = application.accounts.setting(campaign, self.name)
        return None if stored is None else convert(stored, self.kind)

    def everywhere(self, application: Application) -> dict[str, T]:
        """By campaign, for those that have it."""
        query = select(settings.c.campaign, settings.c.value).where(settings.c.name == self.name)
        return {
            campaign: convert(stored, self.kind) for campaign, stored in read_once(application.accounts.engine, query)
        }

    def put(self, application: Application, campaign: str, value: T | None) -> None:
        application.accounts.set(campaign, self.name, to_builtins(value))

    def amend(
        self, application: Application, campaign: str, change: Callable[[T], T | None], reached: Reached | None = None
    ) -> T | None:
        """Change the value under a lock. The result is None if there is none, or if `change` declines with None.

        A follower's new position is recorded in the same transaction, and only if the value is changed.
        """
        this = (settings.c.campaign == campaign, settings.c.name == self.name)
        with application.accounts.transaction(changes_only="settings") as connection:
            stored = connection.scalar(select(settings.c.value).where(*this).with_for_update())
            changed = None if stored is None else change(convert(stored, self.kind))
            if changed is not None:
                connection.execute(update(settings).where(*this).values(value=to_builtins(changed)))
                if reached:
                    reached.follower.advance(connection, campaign, reached.position)
        return changed
