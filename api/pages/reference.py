"""The list of the API's routes, for people."""

from fastapi import Request, Response

from api.routing import Router
from api.web.templating import render

router = Router()


@router.get("/api")
def api_reference(request: Request) -> Response:
    groups: dict[str, list[tuple[str, str, str]]] = {}
    for path, operations in request.app.openapi()["paths"].items():
        for method, operation in operations.items():
            generated = "operationId" not in operation
            about = operation["summary"] if generated else operation.get("description", "")
            groups.setdefault(operation.get("tags", ["other"])[0], []).append((method.upper(), path, about))
    return render("api.html", groups=groups)
