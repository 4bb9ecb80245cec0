"""The site's stylesheets, scripts and icon."""

from importlib.resources import files
from pathlib import Path

from fastapi import Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from domain.subjects import SUBJECTS

# On Windows, Python takes these from the registry, where a script may be text/plain. Browsers then refuse to run it.
TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}


class TypedFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if media_type := TYPES.get(Path(path).suffix):
            response.headers["content-type"] = media_type
        return response


def static_files() -> StaticFiles:
    """The shared files and those of every subject, served as one folder."""
    own = [(f"api.{name}", "static") for name in SUBJECTS if (files("api") / name / "static").is_dir()]
    return TypedFiles(packages=[("api", "static"), *own])
