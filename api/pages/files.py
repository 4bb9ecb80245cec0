"""Uploading a roster and seeing its dry run, and taking the campaign away."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Annotated, Any

from fastapi import Depends, Response
from msgspec import json
from starlette.datastructures import FormData, UploadFile

from api.access import TheApplication
from api.bodies import MAX_UPLOAD
from api.problems import status_for
from api.routes.fairness import log
from api.routes.files import download
from api.throttle import Quota, costly
from api.web.page_context import PageContext
from api.web.routes import PageRouter, admitted
from domain.core.actors import Actor
from domain.core.refusals import Missing, Refused, TooLarge
from formats.decoding import unreadable
from formats.drafts import Upload
from formats.exporting import FORMATS, export_file
from formats.importing import import_file
from formats.kinds import by_kind
from formats.reports import ImportReport
from formats.spreadsheets.tables import IGNORE, NEW_FIELD
from formats.updating import USUAL_REASON, update_from_file

router = PageRouter()

# The server keeps nothing between the check and the import. The file goes back and forth as base64, a third larger.
MAX_CARRIED = 14_000_000
MAX_SHOWN = 5_000
PASTED = "What you pasted"
ENCODINGS = {"": "UTF-8", "windows-1252": "Western European", "windows-1250": "Central European"}
ENCODINGS |= {"windows-1251": "Cyrillic", "mac-roman": "Older Mac", "utf-16": "UTF-16"}


@router.page("/downloads")
def downloads(context: PageContext) -> Response:
    return context.render("downloads.html", formats=FORMATS)


@router.get("/c/{campaign}/downloads/log")
def public_log(
    campaign: str,
    application: TheApplication,
    viewer: Annotated[Actor, Depends(admitted)],
    quota: Annotated[Quota, costly(admitted)],
) -> Response:
    """The API's log for someone with a cookie and no token."""
    return log(campaign, application, viewer, quota)


@router.page("/downloads/{format}", work="lengthy")
def downloaded(context: PageContext, format: str) -> Response:
    if format not in FORMATS:
        raise Missing("not_found", "There is no such download.")
    application, year = context.application, context.reader.year
    site = application.site.url or context.site
    return download(format, *export_file(application, context.campaign, format, context.viewer, year, site))


def _show(context: PageContext, template: str, status: int = 200, **variables: Any) -> Response:
    blank = {"upload": Upload(b""), "name": "", "report": None, "refusal": None, "changed": False}
    blank |= {"carried": "", "pasted": "", "reason": "", "usual_reason": USUAL_REASON}
    fixed = {"encodings": ENCODINGS, "most": MAX_SHOWN, "ignore": IGNORE, "new_field": NEW_FIELD, "by_kind": by_kind}
    return context.render(template, status, **fixed | blank | variables)


@router.page("/import", role="moderator")
def choose_file(context: PageContext) -> Response:
    return _show(context, "import.html")


@router.page("/update", role="moderator")
def choose_almanac(context: PageContext) -> Response:
    return _show(context, "update.html")


def _text(form: FormData, name: str) -> str:
    return value if isinstance(value := form.get(name), str) else ""


def _upload(form: FormData) -> tuple[str, Upload]:
    """A newly chosen file takes the place of pasted text, and that of the file that the form carried."""
    chosen, carried = form.get("file"), _text(form, "carried")
    if isinstance(chosen, UploadFile) and chosen.filename:
        name, content = chosen.filename, chosen.file.read()
    elif (pasted := _text(form, "pasted")).strip():
        name, content = PASTED, pasted.encode(errors="replace")
    elif carried:
        try:
            name, content = _text(form, "name"), b64decode(carried)
        except ValueError:
            raise unreadable("The file did not arrive whole. Choose it again.") from None
    else:
        raise unreadable("Choose a file first, or paste a table.")
    if len(content) > MAX_CARRIED:
        raise TooLarge("too_large", f"This page takes files of up to {MAX_CARRIED // 10**6} MB.", "file")
    encoding = None if name == PASTED else _text(form, "encoding") or None
    upload = Upload(content, {}, encoding, None, _text(form, "prefix").strip()[:20], "not_yet" in form)
    if name != _text(form, "name"):
        return name[:120], upload
    sheet = _text(form, "sheet")
    columns = zip(*(map(str, form.getlist(part)) for part in ("heading", "field", "was")), strict=False)
    same_sheet = sheet == _text(form, "mapped_sheet")
    mapping = {heading: field for heading, field, was in columns if field != was and same_sheet}
    return name, replace(upload, mapping=mapping, sheet=sheet or None)


def _stamp(upload: Upload, report: ImportReport) -> str:
    """What the moderator was shown. Nothing else is imported."""
    return sha256(upload.content + json.encode([report.additions, report.changes, report.headings])).hexdigest()


def _take(context: PageContext, template: str, take: Callable[..., ImportReport], **shown: Any) -> Response:
    name, upload, wanted = "", Upload(b""), "import" in context.form
    try:
        name, upload = _upload(context.form)
        report = take(context.application, context.campaign, upload, context.viewer, dry_run=True)
        stamp = _stamp(upload, report)
        if wanted and stamp == context.form.get("checked"):
            report = take(context.application, context.campaign, upload, context.viewer)
    except Refused as refusal:
        shown |= {"status": status_for(refusal), "refusal": refusal}
    else:
        shown |= {"report": report, "stamp": stamp, "changed": wanted and not report.imported}
    # Pasted text stays in its box, where it can be mended.
    if name in ("", PASTED):
        shown |= {"pasted": _text(context.form, "pasted"), "carried": ""}
    else:
        shown["carried"] = b64encode(upload.content).decode()
    return _show(context, template, name=name, upload=upload, **shown)


@router.page("/import", "POST", role="moderator", limit=MAX_UPLOAD, work="lengthy")
def take_file(context: PageContext) -> Response:
    return _take(context, "import.html", import_file)


@router.page("/update", "POST", role="moderator", limit=MAX_UPLOAD, work="lengthy")
def take_almanac(context: PageContext) -> Response:
    reason = _text(context.form, "reason").strip()
    return _take(context, "update.html", partial(update_from_file, reason=reason), reason=reason)
