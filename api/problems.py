"""Refusals as RFC 9457 problem details."""

import logging
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from msgspec import Struct
from sqlalchemy.exc import OperationalError, SQLAlchemyError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from api.routing import Json
from domain.core.refusals import Busy, Forbidden, Invalid, Missing, Problem, Refused, TooLarge
from ledger.dice_key import KeyTrouble
from ledger.store import StoreTrouble

log = logging.getLogger(__name__)


class Unrecognised(Refused):
    """The request needs a credential, and has no valid one."""


class TooFrequent(Refused):
    def __init__(self, limit: str, seconds: int) -> None:
        super().__init__("too_frequent", f"{limit} Try again in {seconds} s.")
        self.seconds = seconds


STATUSES: dict[type[Refused], int] = {
    Unrecognised: 401,
    Forbidden: 403,
    Missing: 404,
    Busy: 409,
    TooLarge: 413,
    TooFrequent: 429,
    KeyTrouble: 503,
}
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 409: {"Retry-After": "2"}, 503: {"Retry-After": "5"}}
# The last is answered and then raised again, so that the server logs it.
HANDLED = (Refused, HTTPException, RequestValidationError, ClientDisconnect, StoreTrouble, SQLAlchemyError, Exception)


class FieldError(Struct):
    field: str
    detail: str


class ProblemDetails(Struct):
    type: str
    title: str
    status: int
    detail: str
    # The reason, for programs.
    code: str
    errors: list[FieldError]


def problem_for(error: Exception) -> tuple[ProblemDetails, dict[str, str]]:
    if isinstance(error, RequestValidationError):
        error = Invalid([Problem(str(e["loc"][-1]), e["msg"]) for e in error.errors()])
    fields: list[FieldError] = []
    headers: dict[str, str] = {}
    if isinstance(error, Refused):
        status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 422)
        code, detail, fields = error.code, str(error), [FieldError(*problem) for problem in error.problems]
        if isinstance(error, TooFrequent):
            headers["Retry-After"] = str(error.seconds)
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, dict(error.headers or {})
        code, detail = HTTPStatus(status).name.lower(), error.detail
    elif isinstance(error, ClientDisconnect):
        status, code, detail = 400, "cut_short", "The request ended before its body did."
    elif not isinstance(error, StoreTrouble | SQLAlchemyError):
        status, code, detail = 500, "fault", "This is a fault in Regnal, and the host's log has its details."
    else:
        # An outage fails every request, and a traceback for each would fill the disk.
        outage = isinstance(error, StoreTrouble | OperationalError)
        log.error("The database failed: %s", getattr(error, "orig", error), exc_info=None if outage else error)
        status, code, detail = 503, "database", "The database cannot be reached or written to. Try again shortly."
    problem = ProblemDetails("about:blank", HTTPStatus(status).phrase, status, detail, code, fields)
    return problem, HEADERS.get(status, {}) | headers


def refuse(request: Request, error: Exception) -> Response:
    problem, headers = problem_for(error)
    return Json(problem, problem.status, headers, "application/problem+json")


def status_for(refusal: Refused | None) -> int:
    """The HTTP status of a page that shows a refused form again."""
    return problem_for(refusal)[0].status if refusal else 200
