"""The site's stylesheets, scripts and icon."""

from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from api.routing import SETUPS

# On Windows, Python takes these from the registry, where a script may be text/plain. Browsers then refuse to run it.
TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}


class TypedFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if media_type := TYPES.get(Path(path).suffix):
            response.headers["content-type"] = media_type
        return response


@SETUPS.at(101)
def serve_static_files(app: FastAPI) -> None:
    subjects = [(f"api.{folder.parent.name}", "static") for folder in Path(__file__).parents[1].glob("*/static")]
    app.mount("/static", TypedFiles(packages=[("api", "static"), *subjects]), name="static")
