"""Writing a biography, and uploading a portrait or arms."""

from functools import partial

from fastapi import Response
from starlette.datastructures import UploadFile

from api.problems import status_for
from api.web.page_context import PageContext
from api.web.routes import page
from application.pictures.decoding import MAX_FILE, file_too_large
from application.pictures.uploads import LONGEST_SIDES, act_with_picture
from domain.core.records import RECORDS
from domain.core.refusals import Refused
from domain.lore.profiles import SetPicture
from projections.lore.profiles import profile_of

# A form wraps its file in a little more.
MAX_FORM = 2 * MAX_FILE
upload_page = partial(page, method="POST", role="player", limit=MAX_FORM, work="lengthy")


def _editor(context: PageContext, kind: str, id: int, refusal: Refused | None = None) -> Response:
    if context.in_the_past:
        return context.redirect(context.path, year=None)
    context.reader.one(RECORDS[kind], id)
    limits = {"megabytes": MAX_FILE // 10**6, "side": LONGEST_SIDES[SetPicture.NAME]}
    profile = profile_of(context.reader, kind, id)
    return context.render("lore/edit.html", status_for(refusal), kind=kind, profile=profile, refusal=refusal, **limits)


def _too_large(context: PageContext, kind: str, id: int) -> Response:
    return _editor(context, kind, id, file_too_large())


def _take_picture(context: PageContext, kind: str, id: int) -> Response:
    application, chosen = context.application, context.form.get("file")
    context.close()
    try:
        if "take_down" in context.form:
            receipt = application.act(context.campaign, SetPicture.NAME, {kind: id}, context.viewer)
        elif isinstance(chosen, UploadFile) and chosen.filename:
            upload = chosen.file.read()
            receipt = act_with_picture(
                application, context.campaign, SetPicture.NAME, {kind: id}, upload, context.viewer
            )
        else:
            raise Refused("no_file", "Choose a picture first.")
    except Refused as refusal:
        return _editor(context, kind, id, refusal)
    return context.after(application.outcome(context.campaign, receipt, context.viewer), context.link(kind, id) or "")


@page("/characters/{id:number}/lore", role="player")
def character_lore(context: PageContext, id: int) -> Response:
    return _editor(context, "character", id)


@upload_page("/characters/{id:number}/lore", too_large=partial(_too_large, kind="character"))
def take_portrait(context: PageContext, id: int) -> Response:
    return _take_picture(context, "character", id)


@page("/dynasties/{id:number}/lore", role="player")
def house_lore(context: PageContext, id: int) -> Response:
    return _editor(context, "dynasty", id)


@upload_page("/dynasties/{id:number}/lore", too_large=partial(_too_large, kind="dynasty"))
def take_arms(context: PageContext, id: int) -> Response:
    return _take_picture(context, "dynasty", id)
