"""Taking back an almanac or a workbook that a moderator has exported and edited.

Each row says where the log stood at the export. The log gives the row as it was then, which tells the moderator's
edits from what has happened in play since.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from application.application import Application
from application.aside import aside
from application.hidden_text import masked
from domain.campaign.order import aftermath
from domain.core.actors import HOST, Actor
from domain.core.playing import EXTREMES, trying
from domain.core.refusals import Refused, require
from domain.core.sheets import PositionRow
from domain.core.state import State
from domain.custom_fields.values import FieldInput, kept_from
from domain.dynasty.people import Character, Dynasty
from domain.moderation.hiding import MASK
from domain.world_import.edits import LATE_CAUSE, Edit
from domain.world_import.updating import EditPassedOver, UpdateAlmanac
from formats.almanac import export_mark
from formats.almanac_rows import FIELD, SKILL, AlmanacRows, Cells, differing
from formats.decoding import unreadable
from formats.drafts import Upload
from formats.edited_rows import EditedRows, update_layout
from formats.edited_sheets import EditedSheet, sheet_update_layout
from formats.gedcom.nodes import is_gedcom
from formats.importing import content_of, one_at_a_time
from formats.layouts import sheets_in_play
from formats.masked_rows import UNMATCHED
from formats.reports import Change, ImportReport, Place
from formats.spreadsheets import cells
from formats.spreadsheets.sheets import Sheet, read_sheets
from formats.spreadsheets.tables import EXPORT_MARK, IGNORE, MARK, Row, SheetTable
from formats.spreadsheets.years import Years
from formats.storing import store_whole
from formats.workbook import GUIDE, LEFT_OUT, is_called
from ledger.lines import read_line

USUAL_REASON = "The almanac was brought up to date."
EXPORT_AGAIN = "Export the almanac or the workbook as a moderator, edit that, and keep its columns id and export mark."
OtherRows = dict[type[PositionRow], list[Row]]


def update_from_file(
    application: Application,
    campaign: str,
    upload: Upload,
    actor: Actor = HOST,
    dry_run: bool = False,
    reason: str | None = None,
) -> ImportReport:
    UpdateAlmanac.authorise(actor)
    if dry_run:
        return _dry_run(application, campaign, upload, actor, reason or USUAL_REASON)
    with one_at_a_time(campaign):
        update = _Update(application, campaign, upload, actor, reason or USUAL_REASON)
        report = update.report
        if report.problems or not report.changes:
            return masked(application, campaign, report)
        public = (UpdateAlmanac.NAME, update.ruling.input()) if update.ruling else None
        report.action = store_whole(application, campaign, actor, public, lambda _: update.secrets)
    report.imported = True
    return masked(application, campaign, report)


@aside
def _dry_run(application: Application, campaign: str, upload: Upload, actor: Actor, reason: str) -> ImportReport:
    return masked(application, campaign, _Update(application, campaign, upload, actor, reason).report)


def _other_table(sheet: Sheet, now: AlmanacRows) -> tuple[type[PositionRow], SheetTable] | None:
    """A CSV file has no name, so it is known by its columns."""
    for part in (part for part in sheets_in_play(now.rules).values() if part.updatable()):
        table = SheetTable(sheet, sheet_update_layout(part), {})
        changeable = any(column.change and table.has(name) for name, column in part.columns().items())
        if is_called(sheet, part.CALLED) or (not sheet.name and changeable and table.has(*part.KEY)):
            return part, table
    return None


def _rows_in(upload: Upload, now: AlmanacRows, years: Years, report: ImportReport) -> tuple[list[Row], OtherRows]:
    """The rows of the people, and those of each other sheet that an update can change."""
    content, layout = content_of(upload), update_layout(now)
    known = set(map(cells.key, (*layout, IGNORE)))
    message = f"In an update, a column can be mapped to: {', '.join((*layout, IGNORE))}."
    require(set(map(cells.key, upload.mapping.values())) <= known, "bad_mapping", message, "mapping")
    sheets = [] if is_gedcom(content) else read_sheets(content, upload.limits)
    report.sheets = [sheet.name for sheet in sheets if sheet.name]
    chosen = [sheet for sheet in sheets if not upload.sheet or cells.key(sheet.name) == cells.key(upload.sheet)]
    require(chosen or not upload.sheet, "no_sheet", f"Its sheets are: {', '.join(report.sheets)}.", "sheet")
    tables = [table for sheet in chosen if (table := SheetTable(sheet, layout, upload.mapping)).has("id", EXPORT_MARK)]
    people = tables[0] if tables else None
    rest = [sheet for sheet in chosen if not (people and sheet is people.sheet)]
    others = dict(filter(None, (_other_table(sheet, now) for sheet in reversed(rest))))
    if not (people or others):
        raise unreadable(f"This is not an almanac that can update the campaign. {EXPORT_AGAIN}")
    if people:
        report.sheet, report.fields = people.sheet.name, list(layout)
    read = {table.sheet.name for table in (people, *others.values()) if table}
    unread = [sheet.name for sheet in sheets if sheet.name not in read and not is_called(sheet, f"{GUIDE},{LEFT_OUT}")]
    if unread:
        message = f"An update does not read these sheets, so edits to them are not made: {', '.join(unread)}."
        report.note(Place(), message, fatal=False)
    rows = {part: table.rows(report, years) for part, table in reversed(others.items())}
    for name in (table.sheet.name for table in others.values()):
        if ignored := ", ".join(report.ignored_in(name)):
            report.note(Place(name), f"An update does not read these columns: {ignored}.", fatal=False)
    return people.rows(report, years) if people else [], rows


def _state_at_export(application: Application, campaign: str, rows: list[Row]) -> State:
    typed = {row.values[EXPORT_MARK].lower(): row for row in reversed(rows) if EXPORT_MARK in row.values}
    marks = {found["export"] if (found := MARK.fullmatch(mark)) else mark: row for mark, row in typed.items()}
    if len(marks) > 1:
        lines = " and ".join(map(str, sorted(row.line for row in marks.values())[:2]))
        raise unreadable(
            f"Lines {lines} have different export marks. Send each export by itself, with its mark as it was."
        )
    mark, tip = MARK.fullmatch(next(iter(marks), "")), application.ledger.store.tip(campaign)
    if not mark:
        raise unreadable(f"The export mark is missing or has been changed. {EXPORT_AGAIN}")
    position = int(mark["position"])
    reached = tip and 0 < position <= tip.position
    if (
        not reached
        or export_mark(position, read_line(application.ledger.store.line_at(campaign, position)).hash) != mark[0]
    ):
        raise unreadable(
            f"This almanac was exported from another campaign, or from another copy of this one. {EXPORT_AGAIN}"
        )
    return application.ledger.stream(campaign).head_before(position + 1).state


def _particulars(cells: Cells, skills: dict[str, int]) -> dict[str, Any]:
    given = {cell: value for cell, value in cells.items() if not cell.startswith((SKILL, FIELD))}
    if levels := {cell.removeprefix(SKILL): value for cell, value in cells.items() if cell.startswith(SKILL)}:
        given["skills"] = {skill: level for skill, level in (skills | levels).items() if level}
    if fields := {cell.removeprefix(FIELD): value for cell, value in cells.items() if cell.startswith(FIELD)}:
        given["fields"] = fields
    return given


class _Update:
    """The public ruling and the secret values that a file asks for, tried on a copy of the campaign."""

    def __init__(self, application: Application, campaign: str, upload: Upload, actor: Actor, reason: str) -> None:
        self.report, members = ImportReport(), application.accounts.names(campaign)
        self._now = now = AlmanacRows(application.ledger.copy_of_state(campaign), members, actor)
        years = Years(now.rules)
        rows, others = _rows_in(upload, now, years, self.report)
        then = _state_at_export(application, campaign, list(chain(rows, *others.values())))
        self._then = AlmanacRows(then, members, actor)
        self._file = EditedRows(rows, self._then, now, years, self.report)
        self._rows: dict[int, Row] = {}
        self.secrets: list[dict[str, Any]] = []
        self._secret_changes: list[Change] = []
        edits = [edit for row in rows if (edit := self._edit(row))]
        self._sheets = {part: EditedSheet(part, then, now.state, members, self.report) for part in others}
        self._others = [
            (each, row) for part in others for row in others[part] if (each := self._sheets[part].edit(row))
        ]
        years.note_doubts(self.report)
        asked = {"edits": edits} | ({"rows": [each for each, _ in self._others]} if self._others else {})
        self.ruling = UpdateAlmanac.parse({"reason": reason, **asked}) if edits or self._others else None
        changes = [*(self._tried(self.ruling, actor) if self.ruling else ()), *self._secret_changes]
        self.report.changes = [] if self.report.problems else changes
        self.report.problems.sort()
        self.report.warnings.sort()

    def _exported_as(self, row: Row) -> Character | None:
        ref = row.values.get("id")
        person = self._file.people.get(ref or "")
        if person is None and ref and MASK in ref and EXPORT_MARK in row.values:
            if not self._file.is_untouched(row):
                self.report.note(row.at("id"), UNMATCHED)
        elif person is None and ref and EXPORT_MARK in row.values:
            self.report.note(row.at("id"), f"The export had no one with the id {ref}. Leave the ids as they were.")
        elif person is None and "id" not in row.spoilt:
            message = (
                "This row is new, and an update adds no one. To add them, import the file in the ordinary way too."
            )
            self.report.note(row.at("id"), message, fatal=False)
        elif person and (first := self._rows.setdefault(person.id, row)) is not row:
            self.report.note(row.at("id"), f"Line {first.line} has the same id, {ref}. Keep one row for each person.")
        else:
            return person
        return None

    def _edit(self, row: Row) -> dict[str, Any] | None:
        if not (exported := self._exported_as(row)):
            return None
        wanted, person = self._file.edits(row, exported), self._now.state[Character].get(exported.id)
        if person is None:
            self._pass_over(row, exported.name, "is no longer in the campaign", wanted)
            return None
        then, now = self._then.cells(exported), self._now.cells(person)
        pending = {cell: value for cell, value in wanted.items() if value != now.get(cell)}
        if wanted and not pending:
            self.report.already_here += 1
            return None
        # What the file itself has done, when it was sent before, is no change in play.
        own = {
            *wanted.keys() - pending.keys(),
            *(("died", "cause_of_death") if "alive" in wanted and "alive" not in pending else ()),
        }
        if in_play := [cell for cell in differing(then, now) if cell not in own]:
            headings = ", ".join(map(self._now.heading, in_play))
            self._pass_over(row, person.name, f"has changed in play since the export ({headings})", pending)
            return None
        return self._split(row, person, now, pending)

    def _pass_over(self, row: Row, name: str, why: str, edits: Cells) -> None:
        lost = f"so its edits are not made ({', '.join(map(self._now.heading, edits))}). Export again to redo them"
        message = f"{name} {why}, {lost if edits else 'and stays so'}."
        self.report.note(row.at(), message, fatal=False)
        self.report.passed_over += [name] * bool(edits)

    def _split(self, row: Row, person: Character, now: Cells, pending: Cells) -> dict[str, Any] | None:
        """Set the secret values aside, and give the rest as an edit."""
        public, parted = {}, set(person.spouses) - set(pending.get("spouses", person.spouses))
        for cell, value in pending.items():
            if self._now.is_secret(cell):
                self._set_secret(row, person, cell, now.get(cell), value)
            elif not (instead := cell in self._now.columns and self._now.columns[cell].instead):
                public[cell] = value
            elif cell != "divorced" or set(value) != {*now[cell], *parted}:
                self.report.note(row.at(cell), instead)
        if public.keys() == {"cause_of_death"}:
            self.report.note(row.at("cause_of_death"), LATE_CAUSE)
            return None
        was = {cell: now.get(cell) for cell in public if cell != "cause_of_death"}
        edit = {
            "character": person.id,
            "was": _particulars(was, person.skills),
            "to": _particulars(public, person.skills),
        }
        try:
            return edit if public and Edit.parse(edit) else None
        except Refused as refusal:
            for problem in refusal.problems:
                self.report.note(self._place(row, problem.where.partition(".")[2]), problem.what)
            return None

    def _set_secret(self, row: Row, person: Character, cell: str, was: str | None, value: str | None) -> None:
        field = self._now.fields[cell]
        if why := kept_from(self._now.state, field, person.id, self._now.viewer):
            self.report.note(self._place(row, cell), why)
            return
        entry = {"field": field.id, "character": person.id, "value": value}
        try:
            FieldInput.parse(entry)
        except Refused as refusal:
            self.report.note(self._place(row, cell), refusal.problems[0].what)
        self.secrets.append(entry)
        self._secret_changes.append(Change(person.name, field.name, was or "", value or "", secret=True))

    def _place(self, row: Row, cell: str) -> Place:
        return row.at(self._file.columns.get(cell, cell))

    def _place_of(self, refused: EditPassedOver) -> Place:
        if refused.row is None:
            return self._place(self._rows[refused.character or 0], refused.cell)
        return self._others[refused.row][1].at(refused.cell)

    def _tried(self, ruling: UpdateAlmanac, actor: Actor) -> Iterator[Change]:
        """All that would really change in the almanac, with what follows from the edits."""
        state, now = self._now.state, self._now
        ruling.admit(state, actor)
        with trying(state, ruling, actor, EXTREMES[0], aftermath) as scene:
            for refused in scene.recorded(EditPassedOver).values():
                self.report.note(self._place_of(refused), refused.why)
            in_sheets = [change for sheet in self._sheets.values() for change in sheet.changes(state)]
            later = AlmanacRows(state, now.members, actor)
            touched = {person.id for _, person in state.changed(Character) if person} | {
                e.character for e in ruling.edits
            }
            after = {
                id: later.cells(state[Character][id])
                for id in sorted(
                    touched | {id for rows in (later, now) for lists in rows.lists.values() for id in lists}
                )
            }
            seats = [(was, house) for was, house in state.changed(Dynasty) if was and house and was.head != house.head]
        for id, cells_after in after.items():
            before = now.cells(person := state[Character][id])
            for cell in differing(before, cells_after):
                shown = (now.shown(cell, before.get(cell)), now.shown(cell, cells_after.get(cell)))
                yield Change(person.name, now.heading(cell), *shown)
        for was, house in seats:
            heads = (now.shown("heir", was.head), now.shown("heir", house.head))
            yield Change(f"{now.rules.words.house.capitalize()} {house.name}", now.rules.words.head, *heads)
        yield from in_sheets
