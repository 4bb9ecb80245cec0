"""The manual's addresses. They are open to everyone, and read nothing from any campaign."""

from functools import cache

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from api.help.manual import INDEX, PICTURE_TYPES, Manual, manual_with
from api.help.search import MAX_QUERY
from api.routing import Router
from api.web.templating import HEADERS, render, render_text

router = Router()

# A browser may keep these, and asks each time whether they have changed.
_HEADERS = HEADERS | {"Cache-Control": "no-cache"}
# A longer table of contents lists only the main headings.
LONG_CONTENTS = 30


def _manual(request: Request) -> Manual:
    return manual_with(request.app.state.references)


@cache
def _html(manual: Manual, name: str) -> str:
    page = manual.page(name)
    contents = [section for section in page.sections if section.level in (2, 3)]
    if len(contents) > LONG_CONTENTS:
        contents = [section for section in contents if section.level == 2]
    return render_text("help/page.html", page=page, contents=contents, is_index=name == INDEX, longest=MAX_QUERY)


@router.get("/help")
def index(request: Request) -> Response:
    return HTMLResponse(_html(_manual(request), INDEX), headers=_HEADERS)


@router.get("/help/search")
def search(request: Request, q: str = "") -> Response:
    too_long = len(q) > MAX_QUERY
    hits = [] if too_long or not q.strip() else _manual(request).search(q)
    shown = {"query": q[:MAX_QUERY].strip(), "hits": hits, "too_long": too_long, "longest": MAX_QUERY}
    return render("help/search.html", 422 if too_long else 200, **shown)


@router.get("/help/{name:path}")
def page_or_file(request: Request, name: str) -> Response:
    manual = _manual(request)
    if (name or INDEX) in manual.names:
        return HTMLResponse(_html(manual, name or INDEX), headers=_HEADERS)
    if name not in manual.files:
        return render("help/missing.html", 404, longest=MAX_QUERY)
    file = manual.files[name]
    if file.suffix in PICTURE_TYPES:
        return Response(file.read_bytes(), media_type=PICTURE_TYPES[file.suffix], headers=_HEADERS)
    download = {"Content-Disposition": f'attachment; filename="{file.name}"'}
    return Response(file.read_bytes(), media_type="application/octet-stream", headers=_HEADERS | download)
