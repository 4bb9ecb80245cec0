"""A campaign's settings outside its log."""

from typing import Any

from sqlalchemy import bindparam, delete, insert, select

from application.accounts.tables import Store, settings

# Made once, since every page asks.
_SETTING = select(settings.c.value).filter_by(campaign=bindparam("campaign"), name=bindparam("name"))


class SettingStore(Store):
    def setting(self, campaign: str, name: str) -> Any:
        """For what a campaign keeps outside its log, such as whether it is private."""
        found = self._read(_SETTING, campaign=campaign, name=name)
        return found[0].value if found else None

    def set(self, campaign: str, name: str, value: object) -> None:
        new = [] if value is None else [insert(settings).values(campaign=campaign, name=name, value=value)]
        self._write(delete(settings).filter_by(campaign=campaign, name=name), *new, changes_only="settings")
