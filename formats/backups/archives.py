"""Backups, and campaigns that move between servers. The dice key stays behind: what arrives begins a new epoch."""

import re
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from msgspec import MsgspecError, Struct, json, structs
from sqlalchemy import delete, insert, select

from application.accounts import SERVER, TABLES, Member
from application.application import Application
from domain.core.refusals import Refused, require
from formats.backups.picture_files import pack_pictures, pictures_in, put_pictures
from formats.backups.restored_accounts import AccountRows, for_a_copy, for_a_log, paused
from ledger.database import for_reading
from ledger.findings import Note
from ledger.lines import MAX_LINE, FromTheFuture, read_line
from ledger.log_import import ImportedLog, require_free
from ledger.streams import no_such_campaign
from projections.name_keys import name_key

FORMAT = 1
MANIFEST = "manifest.json"
MAX_MANIFEST = 100_000_000


class Archived(Struct, omit_defaults=True):
    campaign: str
    events: int
    checkpoint: str
    accounts: AccountRows
    # Once it is audited: the actions that today's rules decide otherwise.
    differences: list[Note] = []
    # Once it is restored: whether that was under another address.
    renamed: bool = False


class Manifest(Struct):
    format: int
    campaigns: list[Archived]
    # The owner's sign-ins, in a backup of the whole server.
    server: AccountRows = {}


def is_log(start: bytes) -> bool:
    return start.startswith(b'{"hash":')


def is_backup(start: bytes) -> bool:
    """By the name of a zip's first file, since the whole of a large one is not at hand."""
    return bool(re.match(rb"PK\x03\x04.{26}([\w-]+\.jsonl|manifest\.json)", start, re.DOTALL))


def _no_backup() -> Refused:
    message = "The file is not a backup or a log. A roster, workbook or family tree comes in with `regnal import`."
    return Refused("unreadable", message)


def _accounts(application: Application, campaign: str) -> AccountRows:
    with for_reading(application.accounts.engine) as connection:
        return {
            table.name: [row._asdict() for row in connection.execute(select(table).filter_by(campaign=campaign))]
            for table in TABLES.sorted_tables
        }


def _put_accounts(application: Application, campaign: str, accounts: AccountRows) -> None:
    """This also clears what an interrupted restore left."""
    with application.accounts.engine.begin() as connection:
        for table in TABLES.sorted_tables:
            connection.execute(delete(table).filter_by(campaign=campaign))
            if rows := accounts.get(table.name):
                connection.execute(insert(table), [row | {"campaign": campaign} for row in rows])


def back_up(application: Application, file: IO[bytes], only: Sequence[str] = ()) -> list[Archived]:
    """A log only grows, so reading it up to a fixed event needs no lock, and play goes on meanwhile."""
    archived = []
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for campaign in dict.fromkeys(only or application.campaigns()):
            if not (application.ledger.exists(campaign) and (tip := application.ledger.store.tip(campaign))):
                raise no_such_campaign(campaign)
            # After the tip, so that every member whom the log names is here.
            archived.append(
                Archived(campaign, tip.position, read_line(tip.line).hash, _accounts(application, campaign))
            )
            with archive.open(f"{campaign}.jsonl", "w", force_zip64=True) as log:
                for line in application.ledger.store.lines(campaign, through=tip.position):
                    log.write(line + b"\n")
            pack_pictures(application, archive, campaign)
        require(archived, "no_campaign", "There are no campaigns to back up yet.")
        archive.writestr(
            MANIFEST, json.encode(Manifest(FORMAT, archived, {} if only else _accounts(application, SERVER)))
        )
    return archived


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.readline, MAX_LINE), b"")


def _opened(archive: ZipFile, archived: Archived, despite_differences: bool) -> ImportedLog:
    with archive.open(f"{archived.campaign}.jsonl") as log:
        try:
            return ImportedLog(_lines(log), archived.checkpoint, despite_differences)
        except Refused as refusal:
            raise Refused(refusal.code, f"{archived.campaign}: {refusal} Nothing was restored.") from None


def restore(
    application: Application,
    file: IO[bytes],
    only: Sequence[str] = (),
    address: str | None = None,
    dry_run: bool = False,
    despite_differences: bool = False,
) -> list[Archived]:
    """`only` picks campaigns, and `address` renames a lone one. Every log is audited before any is stored."""
    start = file.read(100)
    if not start.startswith(b"PK"):
        raise _no_backup()
    try:
        with ZipFile(file) as archive:
            if MANIFEST not in archive.namelist() and not is_backup(start):
                raise _no_backup()
            manifest = json.decode(archive.open(MANIFEST).read(MAX_MANIFEST), type=Manifest)
            if manifest.format > FORMAT:
                raise FromTheFuture("This backup")
            held = {archived.campaign: archived for archived in manifest.campaigns}
            require(held.keys() >= set(only), "no_campaign", f"The backup holds only: {', '.join(held)}.")
            chosen = {address or name: held[name] for name in only or held}
            message = f"--as is for one campaign. Pick it with --campaign, from: {', '.join(held)}."
            require(len(chosen) == len(set(only or held)), "bad_address", message)
            for campaign in () if dry_run else chosen:
                require_free(application.ledger, campaign)
            arrivals = {
                campaign: _opened(archive, archived, despite_differences) for campaign, archived in chosen.items()
            }
            accounts = {
                campaign: (paused if campaign == archived.campaign else for_a_copy)(archived.accounts)
                for campaign, archived in chosen.items()
            }
            pictures = {campaign: pictures_in(archive, archived.campaign) for campaign, archived in chosen.items()}
    except (BadZipFile, KeyError, MsgspecError, EOFError, NotImplementedError, RuntimeError, ValueError, zlib.error):
        message = "The file is damaged, or is not from `regnal backup`. Try another copy of the backup."
        raise Refused("unreadable", message) from None
    taken = [
        structs.replace(
            archived, campaign=name, renamed=name != archived.campaign, differences=arrivals[name].audit.differences
        )
        for name, archived in chosen.items()
    ]
    for campaign in () if dry_run else chosen:
        require_free(application.ledger, campaign)
        put_pictures(application, campaign, pictures.pop(campaign))
        _store(
            application,
            campaign,
            arrivals.pop(campaign),
            accounts[campaign],
            "The campaign was restored from a backup.",
        )
    if manifest.server and not (dry_run or only or address or application.accounts.setting(SERVER, "claimed")):
        _put_accounts(application, SERVER, manifest.server)
    return taken


def take_log(
    application: Application,
    campaign: str,
    file: IO[bytes],
    known: Sequence[Member] = (),
    checkpoint: str | None = None,
    dry_run: bool = False,
    despite_differences: bool = False,
) -> Archived:
    """A log knows members only by id. Those who are not `known` get a stand-in name, and keep their place."""
    require_free(application.ledger, campaign)
    imported = ImportedLog(_lines(file), checkpoint, despite_differences)
    people = {id: Member(id, f"Member {id}", "player", False) for id in imported.members()} | {m.id: m for m in known}
    distinct = len({name_key(member.name) for member in people.values()}) == len(people)
    require(distinct, "bad_members", "Each member needs a name of their own.")
    rows = [structs.asdict(people[id]) | {"name_key": name_key(people[id].name)} for id in sorted(people)]
    if not dry_run:
        _store(application, campaign, imported, for_a_log(rows), "The campaign moved here by its log.")
    return Archived(
        campaign, imported.audit.events, imported.audit.checkpoint, for_a_log(rows), imported.audit.differences
    )


def _store(application: Application, campaign: str, imported: ImportedLog, accounts: AccountRows, reason: str) -> None:
    """Accounts go first, so that the campaign is never here without its members or its privacy."""
    require_free(application.ledger, campaign)
    _put_accounts(application, campaign, accounts)
    imported.store(application.ledger, campaign, reason)
    application.publish(campaign)
