"""The pages outside any campaign: the list of them, and founding one."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import sha256

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from starlette.datastructures import UploadFile

from api.access import TheApplication
from api.problems import status_for
from api.routing import Router
from api.web import sessions
from api.web.routes import read_form
from api.web.templating import render
from application.accounts import SERVER, NewMember
from application.application import Application
from application.catalogue import cards
from domain.campaign.game import PRESET_MEANINGS
from domain.core.refusals import Forbidden, Refused
from domain.core.state import ONLY, Calendar
from formats.game_files import read_game
from formats.rule_files import MAX_FILE
from games import DEFAULT_GAME, blurb_of, game_names, rules_of
from projections.name_keys import name_key

router = Router()

FOUNDING = ("name", "campaign", "year", "moderator", "preset", "game")
MAX_ADDRESS = 50
SECOND_TAP = timedelta(minutes=2)


def _home(
    request: Request, application: Application, typed: dict[str, str], refusal: Refused | None = None
) -> Response:
    members = {
        campaign: sessions.visitor(request, application, campaign) for campaign in sessions.campaigns_in(request)
    }
    otherwise = sessions.visitor(request, application, SERVER)
    return render(
        "home.html",
        status_for(refusal),
        campaigns=cards(application, members, otherwise),
        owner=otherwise.moderates,
        presets=PRESET_MEANINGS,
        games={name: blurb_of(name) for name in game_names()},
        with_discord=application.site.signs_in_with_discord,
        typed=typed,
        errors=(dict(refusal.problems) or {"campaign": str(refusal)}) if refusal else {},
    )


@router.get("/")
def home(request: Request, application: TheApplication) -> Response:
    return _home(request, application, {})


def _address(typed: dict[str, str]) -> str:
    """A title with no Latin letter gets an address from its digest, which is the same at a second tap."""
    key = name_key(typed["campaign"] or typed["name"])
    slug = re.sub("[^a-z0-9_]+", "-", key).strip("-")
    if typed["campaign"] or re.search("[a-z]", slug) or slug == key:
        return slug if typed["campaign"] else slug[:MAX_ADDRESS].strip("-_")
    return f"campaign-{sha256(key.encode()).hexdigest()[:6]}"


def _just_founded(application: Application, campaign: str, details: dict[str, str], moderator: str) -> bool:
    """By this same form, sent a moment ago: nothing else has happened in it, and nobody else has joined."""
    if not application.ledger.exists(campaign):
        return False
    application.publish(campaign)
    opening, *later = application.listed(campaign, "actions", {"limit": 2})
    with application.read(campaign) as reader:  # a large game is left out of the input that readers get
        calendar = reader.one(Calendar, ONLY)
    same = (name_key(calendar.name), str(calendar.opened)) == (name_key(details["name"]), details["year"].strip())
    recent = application.ledger.clock() - datetime.fromisoformat(opening.at) < SECOND_TAP
    return same and recent and not later and set(application.accounts.names(campaign).values()) <= {moderator}


def _found(request: Request, application: Application, typed: dict[str, str], file: bytes | None) -> Response:
    campaign, details = _address(typed), {field: typed[field] for field in ("name", "year")}
    try:
        game = rules_of(typed["game"] or DEFAULT_GAME) if file is None else read_game(file)
    except Refused as refusal:
        return _home(request, application, typed, Refused(refusal.code, str(refusal), "game"))
    # A game's own rules stand, unless the other preset is asked for.
    preset = typed["preset"] if typed["preset"] != "living_world" or game == rules_of(DEFAULT_GAME) else None
    try:
        moderator = NewMember.parse({"name": typed["moderator"], "role": "moderator"})
    except Refused as refusal:
        return _home(request, application, typed, Refused(refusal.code, refusal.problems[0].what, "moderator"))
    try:
        application.found(campaign, {**details, "game": game, "preset": preset})
    except Refused as refusal:
        if not _just_founded(application, campaign, details, moderator.name):
            return _home(request, application, typed, refusal)
    with suppress(Refused):  # the first tap added them
        application.accounts.add(campaign, moderator)
    member = application.accounts.named(campaign, moderator.name)
    assert member
    response = RedirectResponse(f"/c/{campaign}/moderate", 303)
    sessions.sign_in(request, response, application, campaign, member.id)
    return response


@router.post("/")
async def found(request: Request, application: TheApplication) -> Response:
    if not (await run_in_threadpool(sessions.visitor, request, application, SERVER)).moderates:
        raise Forbidden("role", "Only the server's owner can create a campaign.")
    form = await read_form(request, 2 * MAX_FILE)
    upload, typed = form.get("file"), {name: str(form.get(name, "")).strip() for name in FOUNDING}
    file = await upload.read() if isinstance(upload, UploadFile) and upload.filename else None
    await form.close()
    return await run_in_threadpool(_found, request, application, typed, file)
