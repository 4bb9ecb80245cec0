"""Tables and reports for people, and JSON for programs. Users' text is never read as markup."""

import sys
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec import json, structs
from rich.cells import cell_len, set_cell_size

from application.application import Outcome
from domain.core.dice import Die, Modifier
from domain.core.words import Words
from ledger.findings import Audit
from projections.reading.chronicle import Line
from projections.reading.reports import Report
from projections.reading.rolls import Roll

# Fitting a table to the terminal takes about a millisecond a row.
MAX_FOLDED = 500


def print_json(value: object) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(json.encode(value) + b"\n")


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case Die():
            return f"d{value.sides}={value.value}"
        case Modifier():
            return f"{value.name} {value.value:+d}"
        case list() | tuple():
            return ", ".join(map(_cell, value))
        case dict():
            return ", ".join(f"{key} {_cell(item)}" for key, item in value.items())
    return str(value)


def print_table(items: Sequence[Any], columns: Sequence[str] = ()) -> None:
    if not items:
        print("None.")
        return
    columns = columns or [name for name in structs.asdict(items[0]) if name != "audience"]
    headings = [name.removesuffix("_name").replace("_", " ") for name in columns]
    rows = [[_cell(getattr(item, name)) for name in columns] for item in items]
    for item, row in zip(items, rows, strict=True):
        if getattr(item, "struck", None):
            row[-1] += " (struck)"
    (_fold if sys.stdout.isatty() and len(rows) <= MAX_FOLDED else _align)(headings, rows)


def _fold(headings: list[str], rows: list[list[str]]) -> None:
    # Imported here, since they slow the start of every command.
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        *(Column(text, overflow="fold") for text in headings), box=SIMPLE_HEAD, pad_edge=False, show_edge=False
    )
    for row in rows:
        table.add_row(*map(Text, row))
    Console().print(table)


def _align(headings: list[str], rows: list[list[str]]) -> None:
    """One line for each item, which suits grep."""
    widths = [max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        print("  ".join(map(set_cell_size, row, widths)).rstrip())


def print_news(news: Sequence[Line]) -> None:
    for line in news:
        possible = {f"roll {line.roll}": line.roll, "secret": line.secret, "struck": line.struck}
        marks = [mark for mark, applies in possible.items() if applies]
        marked = f" [{','.join(marks)}]" if marks else ""
        print(f"  {line.text}{marked}")


def roll_in_brief(roll: Roll) -> str:
    shown = [_cell(roll.dice), _cell(roll.modifiers), roll.outcome.replace("_", " ")]
    return f"Roll {roll.id}, {roll.purpose.replace('_', ' ')}: {'; '.join(filter(None, shown))}"


def print_outcome(outcome: Outcome) -> None:
    status = "already done" if outcome.repeated and outcome.status == "done" else outcome.status
    print(f"Action {outcome.action}, {outcome.name.replace('_', ' ')}: {status}.")
    print_news(outcome.news)
    for roll in outcome.rolls:
        print(f"  {roll_in_brief(roll)}")
    for kind, ids in outcome.created.items():
        print(f"  New {kind.replace('_', ' ')}: {_cell(ids)}")


def print_report(report: Report, words: Words) -> None:
    print(f"{words.year(report.year)}: {report.headline}.")
    for section, lines in groupby(report.news, lambda line: line.section):
        print(f" {section}")
        print_news(list(lines))
    if report.more:
        print(f"  ...and {report.more:,} more lines: regnal report {report.campaign} --year {report.year}")
    for note in report.notes:
        print(f"  {note}")
    print(f"  Checkpoint {report.checkpoint}")


def print_audit(audit: Audit) -> None:
    print(
        f"Checked events: {audit.events:,}, actions: {audit.actions:,}, draws: {audit.draws:,}, dice: {audit.dice:,}."
    )
    words = {
        "sealed": "sealed, within the bounds of a secret action, and with any public dice verified",
        "ruled": "ruled by a moderator",
    }
    for verdict, count in sorted(audit.verdicts.items(), reverse=True):
        if count:
            print(f"  {count:,} {words.get(verdict, verdict)}")
    if audit.blind_dice:
        print(f"  {audit.blind_dice:,} dice of blind rolls, which cannot be checked until they are unsealed")
    if audit.reworded:
        print(
            f"  {audit.reworded:,} events are worded otherwise than today. Their numbers were checked, not their words"
        )
    notes = {
        "Ruling": audit.rulings,
        "Cancelled": audit.cancellations,
        "New epoch, so a reroll was possible": audit.epochs,
        "Void, so dice were thrown away": audit.voids,
        "Backdated": audit.backdated,
    }
    for heading, found in notes.items():
        for note in found:
            print(f"  {heading} in {note.year} (event {note.event}): {note.text}")
    for note in audit.differences:
        print(f"  Differs at event {note.event}: {note.text}")
    if audit.ok:
        print(f"The audit is clean. Taken on trust: {audit.on_trust}. Checkpoint {audit.checkpoint}")
