"""Files in and out. What reads and writes them loads only when asked for, so that other commands start quickly."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from application.audits import log_of
from cli.app import AsJson, Campaign
from cli.commands.backups import Output, restore, writing
from cli.printing import print_json
from cli.wiring import hosting
from cli.years import year_in
from domain.core.actors import HOST, PUBLIC
from domain.core.refusals import Refused, require
from formats.backups.archives import is_backup, is_log
from formats.kinds import by_kind
from formats.reports import ImportReport, Remark

commands = Typer()

Format = Literal["log", "csv", "xlsx", "workbook", "template", "gedcom", "gedcom7"]
# The formats that a file's ending promises. The first is the default.
BY_ENDING: dict[str, tuple[Format, ...]] = {
    ".csv": ("csv",),
    ".xlsx": ("xlsx", "workbook", "template"),
    ".ged": ("gedcom", "gedcom7"),
    ".jsonl": ("log",),
    **dict.fromkeys((".ods", ".xls", ".tsv", ".zip"), ()),
}


@commands.command("import")
def import_(
    campaign: Campaign,
    file: Annotated[Path, Argument(help="A table (CSV, Markdown, xlsx, ods), a GEDCOM tree, a map or a log.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Show every addition and problem, and change nothing.")] = False,
    columns: Annotated[list[str] | None, Option("--map", metavar="HEADING=FIELD", help="What a column means.")] = None,
    sheet: Annotated[str | None, Option(help="The sheet with the people.")] = None,
    encoding: Annotated[str | None, Option(help="For text that is not UTF-8, such as windows-1252.")] = None,
    prefix: Annotated[str, Option(help="Put before a family tree's ids, to keep them apart from another's.")] = "",
    not_yet: Annotated[bool, Option("--not-yet", help="Births and deaths after this year have not happened.")] = False,
    update: Annotated[bool, Option("--update", help="Make the changes in an exported almanac or workbook.")] = False,
    reason: Annotated[str | None, Option(help="The reason for an update's ruling.")] = None,
    every: Annotated[bool, Option("--all", help="List every problem and warning, not one of each kind.")] = False,
    as_json: AsJson = False,
) -> None:
    """Bring a file into a campaign: all of it, or none.

    It takes larger files than the site does, and needs about 1.2 GB of memory for 100,000 people.
    """
    from formats.drafts import Upload, mapping_from
    from formats.file_limits import AT_THE_COMMAND_LINE
    from formats.importing import import_file
    from formats.spreadsheets.sheets import MAX_FILE
    from formats.updating import update_from_file

    require(update or reason is None, "no_ruling", "Only an update has a reason. Add --update.")
    with file.open("rb") as source:
        content = source.read(MAX_FILE + 1)
    if is_log(content) and not update:
        return restore(file, address=campaign, dry_run=dry_run, as_json=as_json)
    upload = Upload(content, mapping_from(columns or ()), encoding, sheet, prefix, not_yet, AT_THE_COMMAND_LINE)
    with hosting(None if is_backup(content) else campaign) as application:
        take = partial(update_from_file, reason=reason) if update else import_file
        report = take(application, campaign, upload, dry_run=dry_run)
    print_json(report) if as_json else (_print_update if update else _print_report)(report, dry_run, every)
    sys.stdout.flush()
    if report.problems:
        raise Refused("bad_file", "\n".join((*_lines(report.problems, every), "Nothing was imported.")))
    return None


def _lines(remarks: list[Remark], every: bool) -> list[str]:
    lines = list(map(str, remarks if every else by_kind(remarks)))
    return lines + ([f"To list all {len(remarks):,}, add --all."] if len(lines) < len(remarks) else [])


def _print_update(report: ImportReport, dry_run: bool, every: bool) -> None:
    for change in report.changes:
        print(f"~ {change}")
    for warning in _lines(report.warnings, every):
        print(f"Warning. {warning}")
    if report.ignored:
        print(f"Ignored columns: {', '.join(report.ignored)}.")
    if report.passed_over:
        print(f"Changed in play since the export, and not overwritten: {', '.join(report.passed_over)}.")
    if not report.problems:
        count = f"{len(report.changes):,} {'change' if len(report.changes) == 1 else 'changes'}"
        done = f"A dry run. This would make {count}" if dry_run else f"Made {count}"
        ruling = f" The ruling is action {report.action}." if report.action else ""
        print(f"{done if report.changes else 'There is nothing to change'}.{ruling}")


def _print_report(report: ImportReport, dry_run: bool, every: bool) -> None:
    for addition in report.additions if dry_run else ():
        print(f"+ {addition.kind} {addition.name}{addition.detail and f' ({addition.detail})'}")
    for warning in _lines(report.warnings, every):
        print(f"Warning. {warning}")
    if report.ignored:
        print(f"Ignored columns: {', '.join(report.ignored)}. To read one: --map 'HEADING=FIELD'")
        print("To keep one as a public field of the campaign's own: --map 'HEADING=new field'")
    if not report.problems:
        here = f" Already here, and left as they are: {report.already_here:,}." if report.already_here else ""
        print(f"{'A dry run. This would add' if dry_run else 'Added'} {report.tally}.{here}")


def _format_of(output: Path, asked: Format | None) -> Format:
    promised = BY_ENDING.get(output.suffix.lower())
    format = asked or (promised[0] if promised else "log")
    if promised is not None and format not in promised:
        endings = " or ".join(ending for ending, formats in BY_ENDING.items() if formats and asked in (None, *formats))
        what = f"The {asked} format" if asked else "An export"
        raise Refused("wrong_ending", f"{what} is not a {output.suffix} file. End the file's name in {endings}.")
    return format


@commands.command()
def export(
    campaign: Campaign,
    output: Output,
    format: Annotated[Format | None, Option(help="By default, as the file's name ends, or else log.")] = None,
    public: Annotated[bool, Option("--public", help="Leave out everything that is sealed.")] = False,
    year: Annotated[str | None, Option(help="As it stood at the end of this year.")] = None,
) -> None:
    """Write a campaign to a file: its log, almanac (csv, xlsx), whole position (workbook) or family tree.

    The almanac links to the rolls behind each birth and death. A workbook can be imported into another campaign, and
    its sheet Left out lists what it does not hold. The template is an empty workbook. In a family tree, birth order and
    illegitimacy use the tags `_BIRTH_ORDER` and `_LEGITIMATE`.

    Exported text never becomes a formula. In CSV, text that begins with `=`, `+`, `-` or `@` gets an apostrophe, which
    an import removes.
    """
    from formats.exporting import FORMATS
    from formats.left_out import left_out

    format = _format_of(output, format)
    require(format != "log" or year is None, "whole_log", "A log is always whole, so it takes no year.")
    with hosting(None if format == "log" else campaign) as application, writing(output, private=not public) as file:
        if format == "log":
            file.writelines(line + b"\n" for line in log_of(application, campaign, public))
        else:
            members, then = partial(application.accounts.names, campaign), year_in(application, campaign, year)
            with application.readers.open(campaign, PUBLIC if public else HOST, members, then) as reader:
                file.write(FORMATS[format].write(reader, application.site.url_or_local))
                if format == "workbook":
                    print(
                        "A workbook leaves these out. A backup keeps them.",
                        *left_out(reader),
                        sep="\n  ",
                        file=sys.stderr,
                    )
