"""A campaign's pictures in a backup, each a file named for its digest."""

from hashlib import sha256
from zipfile import ZIP_STORED, ZipFile

from application.application import Application
from application.pictures.store import MAX_STORED, PictureStore
from application.pictures.uploads import due_for_deletion
from domain.core.refusals import require


def _folder(campaign: str) -> str:
    return f"pictures/{campaign}/"


def pack_pictures(application: Application, archive: ZipFile, campaign: str) -> None:
    """Call this after the log is written, so that every picture which the log names is here."""
    removed = due_for_deletion(application, campaign)
    for digest in PictureStore(application).picture_sizes(campaign):
        if digest not in removed and (content := PictureStore(application).picture(campaign, digest)):
            archive.writestr(_folder(campaign) + digest, content, ZIP_STORED)


def pictures_in(archive: ZipFile, campaign: str) -> list[bytes]:
    found, room = [], MAX_STORED
    for name in (name for name in archive.namelist() if name.startswith(_folder(campaign))):
        with archive.open(name) as file:
            found.append(content := file.read(room + 1))
        room -= len(content)
        sound = room >= 0 and name == _folder(campaign) + sha256(content).hexdigest()
        require(sound, "unreadable", f"A picture of {campaign} is damaged. Nothing was restored.")
    return found


def put_pictures(application: Application, campaign: str, pictures: list[bytes]) -> None:
    """This also clears what an interrupted restore left."""
    PictureStore(application).forget_pictures(campaign)
    for content in pictures:
        PictureStore(application).keep_picture(campaign, content)
