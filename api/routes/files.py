"""Rosters, workbooks and family trees, in and out."""

from functools import partial
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from api.access import Moderator, TheApplication, Viewer
from api.bodies import MAX_UPLOAD, read_body
from api.routing import CAMPAIGN, Router
from api.throttle import Lengthy
from api.web.sessions import site_url
from domain.core.fields import MAX_NAME, MAX_YEAR
from domain.core.refusals import Invalid, Problem
from formats.drafts import Upload, mapping_from
from formats.exporting import FORMATS, FormatName, export_file
from formats.importing import import_file
from formats.reports import ImportReport
from formats.updating import update_from_file

router = Router("files")

Short = Annotated[str | None, Query(max_length=MAX_NAME)]
MAX_PROBLEMS = 1_000


def download(format: FormatName, name: str, content: bytes) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=saved_as, media_type=FORMATS[format].media_type)


@router.get(f"{CAMPAIGN}/exports/{{format}}", response_class=Response)
def export(
    campaign: str,
    format: FormatName,
    request: Request,
    application: TheApplication,
    viewer: Viewer,
    _: Lengthy,
    year: Annotated[int | None, Query(ge=-MAX_YEAR, le=MAX_YEAR)] = None,
) -> Response:
    """The almanac, the whole position or the family tree, with only what the asker may see."""
    site = application.site.url or site_url(request, application)
    return download(format, *export_file(application, campaign, format, viewer, year, site))


async def _file(request: Request, _: Moderator) -> bytes:
    return await read_body(request, MAX_UPLOAD)


@router.json("POST", f"{CAMPAIGN}/imports")
def take_file(
    campaign: str,
    application: TheApplication,
    moderator: Moderator,
    content: Annotated[bytes, Depends(_file)],
    _: Lengthy,
    dry_run: bool = False,
    map: Annotated[
        list[str] | None, Query(description="HEADING=FIELD, or =new field, or =ignore", max_length=256)
    ] = None,
    encoding: Short = None,
    sheet: Short = None,
    prefix: Short = None,
    not_yet: Annotated[
        bool, Query(description="Births and deaths after the campaign's year have not happened")
    ] = False,
    update: Annotated[bool, Query(description="Make the changes in an exported almanac, as one ruling")] = False,
    reason: Annotated[str | None, Query(description="For an update's ruling", max_length=500)] = None,
) -> ImportReport:
    """Import the roster, workbook, tree or map that is the body. A dry run lists problems, and an import refuses."""
    upload = Upload(content, mapping_from(map or ()), encoding, sheet, prefix or "", not_yet)
    take = partial(update_from_file, reason=reason) if update else import_file
    report = take(application, campaign, upload, moderator, dry_run)
    if report.problems and not dry_run:
        raise Invalid([Problem(str(found.place), found.message) for found in report.problems[:MAX_PROBLEMS]])
    return report
