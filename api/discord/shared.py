"""The Discord app's endpoint and pages."""

from api.discord import endpoint, pages, signing_in
from api.web.subjects import MenuItem, Subject

DISCORD = Subject(
    routers=(endpoint.router, pages.router, signing_in.router),
    menu=(MenuItem("moderate", "Discord app", "/discord", lambda context: context.application.site.discord),),
)
