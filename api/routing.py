"""Declaring a JSON route. Its reply is encoded by msgspec, and its return type goes into the OpenAPI document."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, TypeVar, get_type_hints

from fastapi import APIRouter, Path, Response
from msgspec import json

from domain.core.fields import MAX_ID, MAX_YEAR, Form

CAMPAIGN = "/api/v1/campaigns/{campaign}"
# How many seconds a reply waits for a worker before it says that the action is pending.
WAIT = 5.0

Number = Annotated[int, Path(ge=0, le=MAX_ID)]
InYear = Annotated[int, Path(ge=-MAX_YEAR, le=MAX_YEAR)]

# The status of a reply, what it returns and what it takes.
Signature = tuple[int, Any, type[Form] | None]
Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])


class Json(Response):
    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return json.encode(content)


class Router(APIRouter):
    """The routes of one file. They are in the OpenAPI document if the router has a tag."""

    def __init__(self, tag: str | None = None) -> None:
        super().__init__(tags=[tag] if tag else None, include_in_schema=tag is not None)
        self.signatures: dict[tuple[str, str], Signature] = {}
        self.own_limits: list[str] = []

    def limits_its_own_body(self, path: str) -> str:
        """Exempt a path from the general limit on a request's size, because its route applies another."""
        self.own_limits.append(path)
        return path

    def json(
        self, method: str, path: str, status: int = 200, takes: type[Form] | None = None
    ) -> Callable[[Endpoint], Endpoint]:
        def add(function: Endpoint) -> Endpoint:
            @wraps(function)
            def endpoint(**arguments: Any) -> Response:
                return Json(function(**arguments), status)

            self.add_api_route(path, endpoint, methods=[method], response_model=None, status_code=status)
            self.signatures[path, method.lower()] = (status, get_type_hints(function)["return"], takes)
            return function

        return add
