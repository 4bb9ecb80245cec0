"""The OpenAPI document. Each action and list gets a path of its own, made from its definition."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from msgspec import json
from pydantic.json_schema import models_json_schema

from api.problems import ProblemDetails
from api.routes.lists import MAX_PAGE, Page
from api.routing import CAMPAIGN, Router
from application.application import Outcome
from domain.core.actions import offered_actions
from projections.reading.listings import Listing, all_listings

Schema = dict[str, Any]
_TEXT = {"type": "string"}
_IN_PATH = {"name": "campaign", "in": "path", "required": True, "schema": _TEXT}
_KEY = {"name": "Idempotency-Key", "in": "header", "schema": _TEXT, "description": "Makes a retry safe."}
_BEARER: list[Schema] = [{"HTTPBearer": []}]


def _content(schema: Schema, media_type: str = "application/json") -> Schema:
    return {"content": {media_type: {"schema": schema}}}


def _parameters(listing: Listing) -> list[Schema]:
    schema = listing.query.model_json_schema()
    schema["properties"]["limit"]["maximum"] = MAX_PAGE
    return [
        {"name": name, "in": "query", "required": name in schema.get("required", ()), "schema": field}
        for name, field in schema["properties"].items()
    ]


def _without_tuples(node: Any) -> Any:
    """Many OpenAPI tools cannot read `prefixItems`, so a tuple is described as an array of a fixed length."""
    if isinstance(node, list):
        return list(map(_without_tuples, node))
    if not isinstance(node, dict):
        return node
    schema = {key: _without_tuples(value) for key, value in node.items()}
    if kinds := schema.pop("prefixItems", None):
        schema["items"] = kinds[0] if kinds.count(kinds[0]) == len(kinds) else {"anyOf": kinds}
    return schema


def document(app: FastAPI, routers: list[Router]) -> Schema:
    spec = get_openapi(title="Regnal", version=version("regnal"), description=app.description, routes=app.routes)
    paths = spec["paths"]
    signatures = {key: signature for router in routers for key, signature in router.signatures.items()}
    for name, listing in sorted(all_listings().items()):
        read = {"summary": listing.summary, "tags": ["lists"], "security": [{}, *_BEARER]}
        paths[f"{CAMPAIGN}/{name}"] = {"get": read | {"parameters": [_IN_PATH, *_parameters(listing)]}}
        signatures[f"{CAMPAIGN}/{name}", "get"] = (200, Page[listing.item], None)  # type: ignore[name-defined]
        if "id" in listing.query.model_fields:
            id = {"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}
            paths[f"{CAMPAIGN}/{name}/{{id}}"] = {"get": read | {"summary": "One by id.", "parameters": [_IN_PATH, id]}}
            signatures[f"{CAMPAIGN}/{name}/{{id}}", "get"] = (200, listing.item, None)
    for action in offered_actions():
        about = {"summary": action.summary(), "description": f"Needs the {action.PERMISSION} role."}
        operation = about | {"tags": [action.subject()], "security": _BEARER, "parameters": [_IN_PATH, _KEY]}
        paths[f"{CAMPAIGN}/actions/{action.NAME}"] = {"post": operation}
        signatures[f"{CAMPAIGN}/actions/{action.NAME}", "post"] = (200, Outcome, action)

    forms = {form: None for _, _, form in signatures.values() if form}
    taken, inputs = models_json_schema(
        [(form, "validation") for form in forms], ref_template="#/components/schemas/{model}Input"
    )
    returned = [ProblemDetails, *(returns for _, returns, _ in signatures.values())]
    (problem, *replies), outputs = json.schema_components(returned, ref_template="#/components/schemas/{name}")
    spec["components"]["schemas"] = outputs | {f"{name}Input": schema for name, schema in inputs["$defs"].items()}
    for ((path, method), (status, returns, form)), reply in zip(signatures.items(), replies, strict=True):
        operation = paths[path][method]
        operation["responses"] = {str(status): {"description": "Done.", **_content(reply)}}
        if returns is Outcome and method == "post":
            operation["responses"]["202"] = {"description": "Stored, and waiting for its dice.", **_content(reply)}
        if form:
            operation["requestBody"] = _content(taken[form, "validation"])
    for operation in (operation for path in paths.values() for operation in path.values()):
        operation["responses"].pop("422", None)
        operation["responses"]["default"] = {"description": "Refused.", **_content(problem, "application/problem+json")}
    plain: Schema = _without_tuples(spec)
    return plain
