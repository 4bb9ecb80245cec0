"""Pictures, each under its SHA-256. They are in the database, so that every process has them."""

from hashlib import sha256

from sqlalchemy import Column, Integer, LargeBinary, MetaData, Table, Text, delete, select

from application.accounts.tables import Store
from application.application import Application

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

    def picture_sizes(self, campaign: str) -> dict[str, int]:
        held = select(pictures.c.digest, pictures.c.size).filter_by(campaign=campaign)
        return dict(self._read(held.order_by(pictures.c.digest)))

    def forget_pictures(self, campaign: str, digests: list[str] | None = None) -> None:
        """By default, all."""
        chosen = [] if digests is None else [pictures.c.digest.in_(digests)]
        self._write(delete(pictures).where(pictures.c.campaign == campaign, *chosen))
