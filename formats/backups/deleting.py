"""Deleting a campaign for good."""

from pathlib import Path

from sqlalchemy import delete

from application.accounts import TABLES
from application.accounts.tables import QUEUES
from application.application import Application
from application.archived import ARCHIVED
from application.pictures.store import PictureStore
from application.subjects import subjects
from domain.core.refusals import require
from formats.backups.folder import store_backup


def delete_campaign(application: Application, campaign: str) -> Path:
    """Returns its backup. Play is stopped first, so that the backup lacks nothing."""
    tip, was = application.ledger.store.tip(campaign), ARCHIVED.get(application, campaign)
    ARCHIVED.put(application, campaign, True)
    try:
        backup = store_backup(application, "deleted", None, [campaign])
        message = "Something happened in the campaign while its backup was written. Nothing was deleted. Try again."
        require(application.ledger.store.tip(campaign) == tip, "contended", message)
    except BaseException:
        ARCHIVED.put(application, campaign, was)
        raise
    # The log goes before the settings, so that a private campaign is never here without its privacy.
    application.ledger.store.erase(campaign)
    with application.accounts.engine.begin() as connection:
        for table in (*TABLES.sorted_tables, *QUEUES.sorted_tables):
            connection.execute(delete(table).filter_by(campaign=campaign))
    PictureStore(application).forget_pictures(campaign)
    application.projector.erase(campaign)
    for subject in subjects():
        subject.forget_campaign(application, campaign)
    return backup
