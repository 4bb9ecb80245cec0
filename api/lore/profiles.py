"""Writing a biography, and uploading a portrait or arms."""

from functools import partial

from fastapi import Response
from starlette.datastructures import UploadFile

from api.problems import status_for
from api.web.form_defaults import input_to_save
from api.web.forms import input_from
from api.web.page_context import PageContext
from api.web.questions import ask_first, require_allowed, require_allowed_for
from api.web.routes import PageRouter
from application.application import Outcome
from application.pictures.decoding import MAX_FILE, file_too_large
from application.pictures.uploads import act_with_picture, longest_side
from domain.core.records import RECORDS
from domain.core.refusals import Forbidden, Problem, Refused
from domain.lore.profiles import SetPicture, WriteBiography
from projections.dynasty.houses import House
from projections.lore.profiles import profile_of

router = PageRouter()

# A form's body is somewhat larger than the file in it.
MAX_FORM = 2 * MAX_FILE
upload_page = partial(router.page, method="POST", role="player", limit=MAX_FORM, work="lengthy")


def _editor(context: PageContext, kind: str, id: int, refusal: Refused | None = None) -> Response:
    if context.in_the_past:
        return context.redirect(context.path, year=None)
    context.reader.one(RECORDS[kind], id)
    try:
        require_allowed_for(context, SetPicture.NAME, {kind: id})
    except Forbidden:
        if context.request.method == "POST":
            raise
        return context.back_to(context.link(kind, id) or context.root, note="not_yours")
    if refusal:
        context.bind(refusal)
    limits = {"max_file": MAX_FILE, "side": longest_side(SetPicture.NAME)}
    profile = profile_of(context.reader, kind, id)
    return context.render("lore/edit.html", status_for(refusal), kind=kind, profile=profile, **limits)


def _about_the_file(refusal: Refused) -> Refused:
    refusal.problems = [Problem("file", str(refusal))]
    return refusal


def _too_large(context: PageContext, kind: str, id: int) -> Response:
    return _editor(context, kind, id, _about_the_file(file_too_large()))


def _take_picture(context: PageContext, about: dict[str, int], upload: bytes) -> Outcome:
    context.close()
    try:
        receipt = act_with_picture(
            context.application, context.campaign, SetPicture.NAME, about, upload, context.viewer
        )
    except Refused as refusal:
        raise _about_the_file(refusal) from None
    return context.application.outcome(context.campaign, receipt, context.viewer)


def _save_both(context: PageContext, about: dict[str, int]) -> Outcome | None:
    """The biography is checked before the picture is taken, so that a refusal of either saves neither."""
    typed, chosen = input_from(WriteBiography, context.form) | about, context.form.get("file")
    biography = input_to_save(context.reader, WriteBiography, context.form, typed) if "text" in context.form else None
    if biography:
        require_allowed(context, WriteBiography.NAME, biography)
    outcome = None
    if isinstance(chosen, UploadFile) and chosen.filename:
        outcome = _take_picture(context, about, chosen.file.read())
    return context.submit(WriteBiography.NAME, biography, typed, checked=True) if biography else outcome


def _save(context: PageContext, kind: str, id: int) -> Response:
    about, back = {kind: id}, context.link(kind, id) or ""
    try:
        if "take_down" in context.form:
            question = ask_first(context, SetPicture.NAME, about, context.url(context.path))
            return question or context.after(context.submit(SetPicture.NAME, about), back)
        outcome = _save_both(context, about)
    except Refused as refusal:
        return _editor(context, kind, id, refusal)
    return context.after(outcome, back) if outcome else context.back_to(back, note="unchanged")


@router.page("/characters/{id:number}/lore", role="player")
def character_lore(context: PageContext, id: int) -> Response:
    return _editor(context, "character", id)


@upload_page("/characters/{id:number}/lore", too_large=partial(_too_large, kind="character"))
def save_character_lore(context: PageContext, id: int) -> Response:
    return _save(context, "character", id)


@router.page("/dynasties/{id:number}/lore", role="player")
def house_lore(context: PageContext, id: int) -> Response:
    return _editor(context, "dynasty", id)


@upload_page("/dynasties/{id:number}/lore", too_large=partial(_too_large, kind="dynasty"))
def save_house_lore(context: PageContext, id: int) -> Response:
    return _save(context, "dynasty", id)


def story_of_house(context: PageContext, house: House) -> tuple[object, ...]:
    own = context.viewer.moderates or (house.player is not None and house.player == context.viewer.member)
    return house, profile_of(context.reader, "dynasty", house.id), own
