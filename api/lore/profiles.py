"""Writing a biography, and uploading a portrait or arms."""

from functools import partial

from fastapi import Response
from starlette.datastructures import UploadFile

from api.problems import status_for
from api.web.routes import page
from api.web.visit import Visit
from court.picture_decoding import MAX_FILE, file_too_large
from court.pictures import LONGEST_SIDES, act_with_picture
from domain.core.records import RECORDS
from domain.core.refusals import Refused
from domain.lore.profiles import SetPicture
from projections.profiles import profile_of

# A form wraps its file in a little more.
MAX_FORM = 2 * MAX_FILE
upload_page = partial(page, method="POST", role="player", limit=MAX_FORM, work="lengthy")


def _editor(visit: Visit, kind: str, id: int, refusal: Refused | None = None) -> Response:
    if visit.in_the_past:
        return visit.redirect(visit.path, year=None)
    visit.reader.one(RECORDS[kind], id)
    limits = {"megabytes": MAX_FILE // 10**6, "side": LONGEST_SIDES[SetPicture.NAME]}
    profile = profile_of(visit.reader, kind, id)
    return visit.render("lore/edit.html", status_for(refusal), kind=kind, profile=profile, refusal=refusal, **limits)


def _too_large(visit: Visit, kind: str, id: int) -> Response:
    return _editor(visit, kind, id, file_too_large())


def _take_picture(visit: Visit, kind: str, id: int) -> Response:
    court, chosen = visit.court, visit.form.get("file")
    visit.close()
    try:
        if "take_down" in visit.form:
            receipt = court.act(visit.campaign, SetPicture.NAME, {kind: id}, visit.viewer)
        elif isinstance(chosen, UploadFile) and chosen.filename:
            upload = chosen.file.read()
            receipt = act_with_picture(court, visit.campaign, SetPicture.NAME, {kind: id}, upload, visit.viewer)
        else:
            raise Refused("no_file", "Choose a picture first.")
    except Refused as refusal:
        return _editor(visit, kind, id, refusal)
    return visit.after(court.outcome(visit.campaign, receipt, visit.viewer), visit.link(kind, id) or "")


@page("/characters/{id:number}/lore", role="player")
def character_lore(visit: Visit, id: int) -> Response:
    return _editor(visit, "character", id)


@upload_page("/characters/{id:number}/lore", too_large=partial(_too_large, kind="character"))
def take_portrait(visit: Visit, id: int) -> Response:
    return _take_picture(visit, "character", id)


@page("/dynasties/{id:number}/lore", role="player")
def house_lore(visit: Visit, id: int) -> Response:
    return _editor(visit, "dynasty", id)


@upload_page("/dynasties/{id:number}/lore", too_large=partial(_too_large, kind="dynasty"))
def take_arms(visit: Visit, id: int) -> Response:
    return _take_picture(visit, "dynasty", id)
