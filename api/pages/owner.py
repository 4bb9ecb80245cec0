"""The owner's page: backups without a shell, and archiving."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, RedirectResponse
from starlette.datastructures import FormData, UploadFile

from api.access import TheApplication
from api.bodies import capped
from api.problems import status_for
from api.routing import Router
from api.throttle import within_quota
from api.web import sessions
from api.web.routes import read_form
from api.web.templating import render
from application.accounts import SERVER
from application.application import Application
from application.archiving import set_archived
from application.catalogue import cards
from domain.core.actors import HOST
from domain.core.refusals import Forbidden, Refused, require
from formats.backups import archives, folder
from formats.backups.folder import MANUAL_KEPT, PLAN, BackupSchedule
from formats.backups.restored_accounts import AFTER_A_COPY, AFTER_A_RESTORE

router = Router()

MAX_BACKUP = 200_000_000
# A restore's refusals name the command's options.
ON_THE_PAGE = {
    "With --accept-differences": "With “Accept differences” ticked",
    "--as is for one campaign. Pick it with --campaign, from": "A new address is for one campaign. Name one of",
    "Use another address or data folder.": "Name it under “Only this campaign”, and give it a new address.",
}
# The field that would mend each. Any other refusal is of the backup itself.
MENDED_BY = {"no_campaign": "only", "bad_address": "address", "campaign_exists": "address"}


def require_owner(request: Request, application: TheApplication) -> Application:
    if not sessions.visitor(request, application, SERVER).moderates:
        raise Forbidden("role", "This is for the server's owner. `regnal owner` prints their sign-in link.")
    return application


ForOwner = Annotated[Application, Depends(require_owner)]


def _page(
    application: Application, form: str = "", typed: FormData | None = None, refusal: Refused | None = None
) -> Response:
    errors = dict(refusal.problems) if refusal else {}
    error = "See the marked field." if errors else str(refusal or "")
    return render(
        "owner.html",
        status_for(refusal),
        campaigns=cards(application, {}, HOST),
        backups=folder.stored_backups(application),
        plan=PLAN.get(application, SERVER),
        manual_kept=MANUAL_KEPT,
        megabytes=MAX_BACKUP // 10**6,
        after_a_restore=f"{AFTER_A_RESTORE} {AFTER_A_COPY}",
        form=form,
        typed=typed or {},
        error=error,
        errors=errors,
    )


@router.get("/owner")
def owner(application: ForOwner, saved: str = "") -> Response:
    return _page(application, saved)


@router.get("/owner/sign-out")
def ask_before_signing_out(_: ForOwner) -> Response:
    return render("sign_out.html")


@router.post("/owner/sign-out")
def sign_out(request: Request, application: ForOwner) -> Response:
    sessions.refuse_cross_site(request, application)
    response = RedirectResponse("/", 303)
    sessions.sign_out(request, response, application, SERVER)
    return response


async def _submitted(
    name: str, work: Callable[[], object], request: Request, application: Application, typed: FormData
) -> Response:
    try:
        async with within_quota(request, HOST, "lengthy"):
            await run_in_threadpool(work)
    except (Refused, OSError) as error:
        refusal = error if isinstance(error, Refused) else Refused("disk", f"The disk failed: {error.strerror}.")
        return await run_in_threadpool(_page, application, name, typed, refusal)
    finally:
        await typed.close()
    return RedirectResponse(f"/owner?saved={name}#{name}", 303)


@router.post("/owner/backups")
async def back_up_now(request: Request, application: ForOwner) -> Response:
    typed = await read_form(request)
    return await _submitted(
        "backups", lambda: folder.store_backup(application, "manual", MANUAL_KEPT), request, application, typed
    )


@router.get("/owner/backups/{name}")
def download(name: str, application: ForOwner) -> Response:
    path = folder.stored_backup(application, name)
    return FileResponse(
        path, headers={"Cache-Control": "no-store"}, media_type="application/zip", filename=f"regnal-{name}"
    )


@router.post("/owner/schedule")
async def schedule(request: Request, application: ForOwner) -> Response:
    typed = await read_form(request)

    def save() -> None:
        folder.set_schedule(application, BackupSchedule.parse({name: typed.get(name) for name in ("every", "keep")}))

    return await _submitted("schedule", save, request, application, typed)


@router.post(router.limits_its_own_body("/owner/restore"))
async def restore(request: Request, application: ForOwner) -> Response:
    sessions.refuse_cross_site(request, application)
    request = Request(request.scope, capped(request, MAX_BACKUP))
    typed = await request.form(max_files=1, max_fields=10)  # the file goes to the disk as it comes
    return await _submitted("restore", lambda: _restore(application, typed), request, application, typed)


def _restore(application: Application, typed: FormData) -> None:
    stored, only, address = (str(typed.get(name, "")).strip() for name in ("stored", "only", "address"))
    upload = typed.get("file")
    uploaded = upload.file if isinstance(upload, UploadFile) and upload.filename else None
    message = "Choose either a backup on this server or a file to upload."
    require(bool(stored) != bool(uploaded), "no_file", message, "file")
    with ExitStack() as stack:
        file = uploaded or stack.enter_context(folder.stored_backup(application, stored).open("rb"))
        try:
            archives.restore(
                application, file, [only] if only else (), address or None, despite_differences="accept" in typed
            )
        except Refused as refusal:
            message, given = str(refusal), "file" if uploaded else "stored"
            field = "accept" if "--accept-differences" in message else MENDED_BY.get(refusal.code, given)
            for option, words in ON_THE_PAGE.items():
                message = message.replace(option, words)
            raise Refused(refusal.code, message, field) from None


@router.post("/owner/campaigns/{address}")
async def archive(address: str, request: Request, application: ForOwner) -> Response:
    typed = await read_form(request)
    return await _submitted(
        "campaigns", lambda: set_archived(application, address, "archive" in typed), request, application, typed
    )
