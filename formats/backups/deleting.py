"""Deleting a campaign for good."""

from pathlib import Path

from sqlalchemy import delete

from court import outlooks
from court.accounts import TABLES
from court.accounts.tables import QUEUES
from court.archived import ARCHIVED
from court.court import Court
from court.picture_store import PictureStore
from domain.core.refusals import require
from exchange.backup_folder import store_backup


def delete_campaign(court: Court, campaign: str) -> Path:
    """Returns its backup. Play is stopped first, so that the backup lacks nothing."""
    tip, was = court.ledger.store.tip(campaign), ARCHIVED.get(court, campaign)
    ARCHIVED.put(court, campaign, True)
    try:
        backup = store_backup(court, "deleted", None, [campaign])
        message = "Something happened in the campaign while its backup was written. Nothing was deleted. Try again."
        require(court.ledger.store.tip(campaign) == tip, "contended", message)
    except BaseException:
        ARCHIVED.put(court, campaign, was)
        raise
    # The log goes before the settings, so that a private campaign is never here without its privacy.
    court.ledger.store.erase(campaign)
    with court.accounts.engine.begin() as connection:
        for table in (*TABLES.sorted_tables, *QUEUES.sorted_tables):
            connection.execute(delete(table).filter_by(campaign=campaign))
    PictureStore(court).forget_pictures(campaign)
    court.projector.erase(campaign)
    outlooks.forget(court, campaign)
    return backup
