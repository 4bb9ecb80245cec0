"""A campaign's public log, in the JSON form that the `eventsourcing` library's own client reads."""

from typing import Any
from uuid import NAMESPACE_URL, uuid5

from eventsourcing.application import LocalNotificationLog
from eventsourcing.interface import NotificationLogInterface, NotificationLogJSONService
from eventsourcing.persistence import Notification

from ledger.lines import public_line
from ledger.recorder import CampaignRecorder
from ledger.store import Store

MAX_PAGE = 2_000


class _PublicRecorder(CampaignRecorder):
    def select_notifications(self, *which: Any, **options: Any) -> list[Notification]:
        """Without sealed parts. The library's client takes only a UUID for an originator."""
        originator = uuid5(NAMESPACE_URL, f"regnal:campaign:{self._campaign}")
        found = super().select_notifications(*which, **options)
        return [Notification(originator, each.id, each.topic, public_line(each.state), each.id) for each in found]


class _PublicCampaign:
    """All that the library's service needs of an application."""

    def __init__(self, store: Store, campaign: str) -> None:
        self.notification_log = LocalNotificationLog(_PublicRecorder(store.engine, campaign), MAX_PAGE)


def public_log(store: Store, campaign: str) -> NotificationLogInterface:
    application: Any = _PublicCampaign(store, campaign)
    return NotificationLogJSONService(application)
