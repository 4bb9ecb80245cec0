"""Pictures and a map's outlines, each under its SHA-256. They are in the database, so that every process has them."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from sqlalchemy import Column, Integer, LargeBinary, MetaData, Table, Text, delete, func, select

from application.accounts.tables import Store
from application.application import Application
from domain.core.refusals import Refused, TooLarge

# Of one campaign, past pictures included.
MAX_STORED = 200_000_000
# Outlines are JSON, so they begin as no picture does.
OUTLINES = b"{"

# Apart from the accounts' tables, since a backup keeps pictures as files and not as rows.
PICTURE_TABLES = MetaData()
pictures = Table(
    "campaign_pictures",
    PICTURE_TABLES,
    Column("campaign", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("size", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),
)


class PictureStore(Store):
    def __init__(self, application: Application) -> None:
        self.engine = application.accounts.engine

    def keep_picture(self, campaign: str, content: bytes) -> str:
        digest = sha256(content).hexdigest()
        self._write(self._upsert(pictures, campaign=campaign, digest=digest, size=len(content), content=content))
        return digest

    def picture(self, campaign: str, digest: str) -> bytes | None:
        found = self._read(select(pictures.c.content).filter_by(campaign=campaign, digest=digest))
        return bytes(found[0].content) if found else None

    def holds(self, campaign: str, digest: str) -> bool:
        return bool(self._read(select(pictures.c.size).filter_by(campaign=campaign, digest=digest)))

    def viewable(self, campaign: str) -> set[str]:
        """The digests of the pictures, without the outlines."""
        is_picture = func.substr(pictures.c.content, 1, 1, type_=LargeBinary) != OUTLINES
        return {
            row.digest for row in self._read(select(pictures.c.digest).filter_by(campaign=campaign).where(is_picture))
        }

    def picture_sizes(self, campaign: str) -> dict[str, int]:
        held = select(pictures.c.digest, pictures.c.size).filter_by(campaign=campaign)
        return dict(self._read(held.order_by(pictures.c.digest)))

    def forget_pictures(self, campaign: str, digests: list[str] | None = None) -> None:
        """By default, all."""
        chosen = [] if digests is None else [pictures.c.digest.in_(digests)]
        self._write(delete(pictures).where(pictures.c.campaign == campaign, *chosen))


@contextmanager
def keeping(application: Application, campaign: str, content: bytes) -> Iterator[str]:
    """Store this for an action that names its digest, and forget it again if the action is refused."""
    store, digest = PictureStore(application), sha256(content).hexdigest()
    held = store.picture_sizes(campaign)
    if digest not in held and sum(held.values()) + len(content) > MAX_STORED:
        message = f"The campaign's pictures fill its {MAX_STORED // 10**6} MB. A moderator can remove some."
        raise TooLarge("too_large", message, "picture")
    store.keep_picture(campaign, content)
    try:
        yield digest
    except Refused:
        if digest not in held:
            store.forget_pictures(campaign, [digest])
        raise
