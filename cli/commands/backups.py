"""Backing up, restoring, and moving a campaign between servers."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

from msgspec import MsgspecError, Struct, json
from typer import Argument, BadParameter, Option, Typer

from application.accounts import Member
from cli.app import AsJson
from cli.printing import print_json
from cli.settings import Settings
from cli.wiring import hosting
from domain.core.refusals import Refused, require
from formats.backups import archives
from formats.backups.restored_accounts import AFTER_A_COPY, AFTER_A_MOVE, AFTER_A_RESTORE
from formats.files import is_stream, replacing
from ledger.findings import Note

commands = Typer()

Output = Annotated[Path, Option("--output", "-o", metavar="FILE")]
Only = Annotated[list[str] | None, Option("--campaign", metavar="CAMPAIGN", help="Only this one. It may be repeated.")]


@contextmanager
def writing(output: Path, private: bool) -> Iterator[BinaryIO]:
    settings = Settings.from_environment()
    databases = [str(path.resolve()) for path in (settings.database, settings.read_models) if isinstance(path, Path)]
    own = [
        *(path + end for path in databases for end in ("", "-wal", "-shm")),
        str((settings.home / "dice.key").resolve()),
    ]
    require(str(output.resolve()) not in own, "own_file", f"{output} is one of Regnal's own files. Choose another.")
    with replacing(output, private) as file:
        yield file
    print(f"Wrote {output}.", file=sys.stderr if is_stream(output) else sys.stdout)


class _Summary(Struct):
    campaign: str
    events: int
    members: int
    checkpoint: str
    differences: list[Note]

    def __str__(self) -> str:
        members = "1 member" if self.members == 1 else f"{self.members:,} members"
        return f"{self.campaign}: {self.events:,} events, {members}, checkpoint {self.checkpoint}"


def _summary(archived: archives.Archived) -> _Summary:
    members = len(archived.accounts.get("members", ()))
    return _Summary(archived.campaign, archived.events, members, archived.checkpoint, archived.differences)


@commands.command()
def backup(output: Output, only: Only = None) -> None:
    """Write every campaign, with its secrets, members and settings, to one file. The server can keep running.

    It holds each campaign's whole log, sign-ins and pictures too. It does not hold the dice key, and a restore does not
    need that.
    """
    with hosting() as application, writing(output, private=True) as file:
        require(application.campaigns(), "no_campaign", "There are no campaigns here to back up. Is REGNAL_HOME right?")
        for archived in archives.back_up(application, file, only or ()):
            print(_summary(archived), file=sys.stderr)


@commands.command()
def restore(
    file: Annotated[Path, Argument(help="A backup, or a log from `regnal export`.")],
    only: Only = None,
    address: Annotated[str | None, Option("--as", metavar="CAMPAIGN", help="Its address here.")] = None,
    members: Annotated[Path | None, Option(metavar="FILE", help="For a log: what `members --json` printed.")] = None,
    checkpoint: Annotated[str | None, Option(metavar="HASH", help="For a log: one that it must contain.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Audit the file, and change nothing.")] = False,
    accept: Annotated[
        bool,
        Option(
            "--accept-differences", help="Go ahead if the chain and dice hold, though today's rules decide otherwise."
        ),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Audit a backup or a log, and take it in. Each campaign's dice begin a new epoch.

    No campaign is overwritten. The new epoch means that dice which players have seen are never used again, and a turn
    or roll that was waiting is cancelled. One failed audit stops the whole restore. If a restore is interrupted, name
    each missing campaign with `--campaign`. The logs are held in memory, and one of 198,000 events took 870 MB.

    Tokens and sign-ins that were revoked after the backup work again. The owner's sign-ins come back only with a whole
    backup, on a server that has no owner yet. A copy made with `--as` keeps its members and privacy, but no sign-ins or
    other settings.

    The clock, webhook and direct messages are paused, so that a trial does not disturb the real game. Stop the old
    server, and then use `regnal clock --resume`, `regnal webhook --retry` and `regnal discord-messages --resume`.

    A log must have all its sealed parts, so do not export it with `--public`. It holds no settings, sign-ins, pictures
    or map borders. Its campaign arrives private, until you use `regnal privacy --public`. Without `--members`, members
    get names such as Member 3, which a moderator can change.
    """
    with file.open("rb") as source, hosting() as application:
        if archives.is_log(source.peek()):
            if not address or only:
                raise BadParameter("A log is one campaign, and needs an address here.", param_hint="--as")
            wanted = checkpoint and checkpoint.strip().lower()
            taken = [archives.take_log(application, address, source, _members_in(members), wanted, dry_run, accept)]
            advice = AFTER_A_MOVE.format(campaign=address)
        elif members or checkpoint:
            raise BadParameter("--members and --checkpoint are only for a log, and this file is not one.")
        else:
            taken = archives.restore(application, source, only or (), address, dry_run, accept)
            advice = AFTER_A_COPY if any(each.renamed for each in taken) else AFTER_A_RESTORE
    if as_json:
        print_json({"imported": not dry_run, "campaigns": list(map(_summary, taken)), "advice": advice})
        return
    print(*map(_summary, taken), sep="\n")
    differences = [
        f"{each.campaign} differs at event {note.event}: {note.text}" for each in taken for note in each.differences
    ]
    verdict = "\n".join([*differences, "The audit will go on showing that."]) if differences else "The audit is clean."
    print(verdict, "Nothing was changed." if dry_run else f"The dice have begun a new epoch.\n{advice}")


def _members_in(file: Path | None) -> list[Member]:
    try:
        return json.decode(file.read_bytes(), type=list[Member]) if file else []
    except (MsgspecError, UnicodeError) as error:
        raise Refused("unreadable", f"{file} is not what `regnal members --json` prints: {error}") from None
