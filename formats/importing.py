"""Taking a file into a campaign: all of it or none, for real or as a dry run."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import cache, partial
from typing import Any

from application.application import Application
from application.aside import aside
from application.hidden_text import masked
from application.members.enrolment import enrolling
from domain.core.actors import HOST, Actor
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.sheets import Addition, left_as_it_is
from domain.core.state import State
from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.sheets import ValueEntry, value_added
from domain.custom_fields.values import SecretValue, kept_from
from domain.dynasty.intake import Intake, name_of
from domain.dynasty.newcomers import known_refs
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import ImportRoster
from domain.moderation.hiding import MASK
from domain.world_import.sheets import CARRIERS
from domain.world_import.whole import ImportPosition, RowFault
from formats.backups.archives import is_backup, is_log
from formats.cascading_errors import Echoes
from formats.decoding import unreadable
from formats.differences import Differences
from formats.drafts import Draft, Players, Upload
from formats.ended_in_play import EndedInPlay
from formats.file_limits import FileLimits
from formats.gedcom.nodes import is_gedcom, read_records, unzipped
from formats.gedcom.tree import Tree
from formats.gedcom.world import World
from formats.history import History, history_of
from formats.masked_rows import MaskedRows
from formats.not_yet import HOW
from formats.reports import ImportReport, Place
from formats.roster import SOURCES
from formats.spreadsheets.other_files import note_other_tables, refuse_other_formats
from formats.spreadsheets.sheets import COMPOUND, MAX_FILE, ZIP, Sheet, check_size, read_sheets, text_in
from formats.spreadsheets.tables import Row
from formats.storing import store_whole
from formats.subjects import subjects
from formats.workbook import Workbook
from projections.reading.names import lifespan

Source = Callable[[State, ImportReport, Players], Draft]
# A button pressed twice must not have two imports enrol the same players.
_IMPORTING: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


def one_at_a_time(campaign: str) -> AbstractContextManager[object]:
    return _IMPORTING[campaign]


def _refuse_backups_and_logs(content: bytes) -> None:
    if is_backup(content):
        raise unreadable("This is a backup. The host brings it in with `regnal restore`.")
    if len(content) <= MAX_FILE and is_log(content):
        raise unreadable("This is a campaign's log. The host brings it in with `regnal restore`.")


def content_of(upload: Upload) -> bytes:
    """A spreadsheet as it came, or text as UTF-8 if another encoding was named."""
    _refuse_backups_and_logs(upload.content)
    check_size(upload.content)
    content = unzipped(upload.content)
    if upload.encoding and not content.startswith((ZIP, COMPOUND)):
        content = text_in(content, upload.encoding).encode(errors="replace")
    refuse_other_formats(content)
    return content


def _source(upload: Upload) -> Source:
    return partial(_within, upload.limits, _read(upload))


def _read(upload: Upload) -> Source:
    content = content_of(upload)
    if is_gedcom(content):
        records = read_records(content, upload.limits, utf8=bool(upload.encoding))
        return lambda state, report, _: World(
            Tree(records, report, state.rules.words, upload.prefix), state, report
        ).draft()
    return partial(_from_sheets, read_sheets(content, upload.limits), upload)


def _within(limits: FileLimits, source: Source, state: State, report: ImportReport, players: Players) -> Draft:
    draft = source(state, report, players)
    if max(map(len, draft.entries.values()), default=0) > limits.people:
        raise limits.passed(f"The file is over the limit of {limits.people:,} people or values.")
    return draft


def _from_sheets(sheets: list[Sheet], upload: Upload, state: State, report: ImportReport, players: Players) -> Draft:
    for sheet in (sheet for sheet in sheets if sheet.hidden):
        message = "This sheet is hidden, so it is not read. To import it, unhide it and save the file again."
        report.note(Place(sheet.name), message, fatal=False)
    draft = Workbook([sheet for sheet in sheets if not sheet.hidden], upload, state, report, players).draft
    note_other_tables(report, upload.mapping)
    return draft


def _additions_to(state: State) -> Iterator[Addition]:
    """For a state with a step under way."""
    for _, _, before, new in sorted(state.changes(), key=lambda change: change.kind):
        if before is not None or new is None:
            continue
        if isinstance(new, Character):
            house, parents = state[Dynasty].get(new.dynasty), " and ".join(name_of(state, id) for id in new.parents)
            details = (new.sex, lifespan(new), house and f"House {house.name}", parents and f"child of {parents}")
            yield Addition("character", new.name, ", ".join(str(detail) for detail in details if detail))
        elif (sheet := CARRIERS.get(type(new))) and type(new) is sheet.CARRIES[0] and (told := sheet.added(state, new)):
            yield told


class Plan:
    """A draft that the rules have tried. Secret values are kept out of the public action, and are sealed with it."""

    def __init__(
        self, source: Source, state: State, members: dict[int, str], history: Callable[[], History], actor: Actor = HOST
    ) -> None:
        self.report, self.players, self._actor = ImportReport(), Players(members), actor
        self._draft = draft = source(state, self.report, self.players)
        had_rows = any(draft.entries.values())
        masked_rows = MaskedRows(state, draft)
        EndedInPlay(state, history, self.report).sift(draft)
        self._secrets = self._set_secrets_aside(state)
        self._position = ImportPosition.model_construct(None, **draft.entries)
        faults, intake = self._position.trial(state)
        self._echoes = Echoes(draft)
        mask_is_at_fault = False
        for fault in faults:
            if fault.fatal and draft.rows[fault.part][fault.row] in masked_rows:
                mask_is_at_fault = True
            else:
                self._note(fault)
        Differences(state, self.players).note(draft, self.report)
        for earlier, name in self.players.lookalikes():
            message = f"{earlier} and {name} would be two members. If they are one person, write {earlier} each time."
            self.report.note(Place(), message, fatal=False)
        if not (had_rows or self.report.problems):
            self.report.note(Place(), "There is nobody in it to import.")
        self.is_news = bool(intake.scene.events)
        self.report.already_here = len(known_refs(state).keys() & {person.ref for person in self._position.people})
        self.report.additions = [
            *_additions_to(intake.state),
            *(value_added(intake.state, *secret) for secret in self._missing_secrets(intake, state, self.report)),
            *(Addition("member", name, "a player, with no way to sign in yet") for name in self.players.new.values()),
        ]
        if mask_is_at_fault or any(MASK in str(new) for new in (*intake.scene.events, *self.report.additions)):
            masked_rows.note(self.report)
        if self.report.problems:
            self.report.additions = []
        self.report.problems.sort()
        self.report.warnings.sort()

    def _set_secrets_aside(self, state: State) -> list[tuple[ValueEntry, Row]]:
        fields = [*state[OwnField], *self._draft.entries["fields"]]
        secret = {(field.on, field.name.casefold()) for field in fields if field.seen_by != "everyone"}
        values = zip(self._draft.entries.pop("values", ()), self._draft.rows.pop("values", ()), strict=True)
        aside = []
        for value, row in values:
            if (value.on, value.field.casefold()) in secret:
                aside.append((value, row))
            else:
                self._draft.add("values", value, row)
        return aside

    def _note(self, fault: RowFault) -> None:
        row, message = self._draft.rows[fault.part][fault.row], fault.message
        if self._echoes.is_one(fault, row):
            return
        sources = SOURCES.get(fault.field, (fault.field,)) if fault.part == "people" else (fault.field,)
        if fault.field == "ref" and fault.fatal and "id" not in row.values:
            alike = "An earlier row has the same name, house and age. If they are two people, give them ids."
            message = f"{message} To add another tree, give its ids a prefix." if row.record else alike
        if fault.part == "people" and fault.field in ("born", "died") and "after the campaign's year" in message:
            message = f"{message} {HOW}"
        # Every id was found in the file, so one that is missing now is that of a row which is already reported.
        if not (row.spoilt.intersection(sources) or (message.startswith("No one has") and self.report.problems)):
            self.report.note(row.at(*sources), message, fault.fatal)

    def _missing_secrets(
        self, intake: Intake, state: State, report: ImportReport
    ) -> Iterator[tuple[OwnField, int, str]]:
        known = {(value.field, value.subject): value.value for value in state[SecretValue]}
        for entry, row in self._secrets:
            try:
                field, subject, value = entry.resolve(intake)
            except Refused as refusal:
                if not self._echoes.is_one(RowFault("values", 0, "value", str(refusal), True, refusal.code), row):
                    report.note(row.at("value"), str(refusal))
            else:
                if why := kept_from(intake.state, field, subject, self._actor):
                    report.note(row.at("value"), why, fatal=False)
                elif (field.id, subject) not in known:
                    yield field, subject, value
                elif known[field.id, subject] != value:
                    report.note(row.at("value"), left_as_it_is(f"Its {field.name}", ["value"]), fatal=False)

    def secret_entries(self, state: State) -> list[dict[str, Any]]:
        """For the campaign as it is once the rest has been taken in."""
        report, intake = ImportReport(), Intake(Scene(state, HOST, 0, 0))
        secrets = list(self._missing_secrets(intake, state, report))
        message = "The campaign changed while the file was being read, so nothing was imported. Send it again."
        require(not report.problems, "changed", message)
        return [{"field": field.id, field.on: subject, "value": value} for field, subject, value in secrets]

    def order(self) -> tuple[str, dict[str, object]]:
        input = self._position.input()
        return ImportRoster.NAME if input.keys() == {"people"} else ImportPosition.NAME, input


def import_file(
    application: Application, campaign: str, upload: Upload, actor: Actor = HOST, dry_run: bool = False
) -> ImportReport:
    ImportPosition.authorise(actor)
    _refuse_backups_and_logs(upload.content)
    if dry_run:
        return _dry_run(application, campaign, upload, actor)
    with one_at_a_time(campaign):
        return masked(application, campaign, _take(application, campaign, upload, actor, dry_run))


@aside
def _dry_run(application: Application, campaign: str, upload: Upload, actor: Actor) -> ImportReport:
    return masked(application, campaign, _take(application, campaign, upload, actor, dry_run=True))


def _take(application: Application, campaign: str, upload: Upload, actor: Actor, dry_run: bool) -> ImportReport:
    for own in (subject.own_files for subject in subjects() if subject.own_files):
        if own.recognises(application, campaign, upload):
            return own.imports(application, campaign, upload, actor, dry_run)
    return _import(application, campaign, _source(upload), actor, dry_run)


def _import(application: Application, campaign: str, source: Source, actor: Actor, dry_run: bool) -> ImportReport:
    state = application.ledger.copy_of_state(campaign)
    history = cache(lambda: history_of(application.ledger.store, campaign))
    plan = Plan(source, state, application.accounts.names(campaign), history, actor)
    report = plan.report
    if dry_run or report.problems or not (plan.is_news or report.additions):
        return report
    with enrolling(application, campaign, plan.players.new.values()):
        members = application.accounts.names(campaign)
        if not plan.players.new.items() <= members.items():  # someone joined meanwhile, and took an id
            plan = Plan(source, state, members, history, actor)
        store_whole(application, campaign, actor, plan.order() if plan.is_news else None, plan.secret_entries)
    report.imported = True
    return report
