"""Deleting the pictures that a ruling has removed. Readers are refused them from the moment of the ruling."""

from application.application import Application
from application.pictures.store import PictureStore
from application.pictures.uploads import due_for_deletion
from workers.duty import Duty


def delete_removed(application: Application, campaign: str) -> None:
    PictureStore(application).forget_pictures(campaign, due_for_deletion(application, campaign))


DUTIES = (
    Duty(
        "removed_pictures",
        lambda application, campaign: bool(due_for_deletion(application, campaign)),
        delete_removed,
        prompt=True,
    ),
)
