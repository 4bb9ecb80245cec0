"""What the subject `requests` adds to the site."""

from api.requests import pages
from api.web.subjects import MenuItem, Panel, Subject
from domain.requests.records import PublicRequest

SUBJECT = Subject(
    title="Private requests",
    group="secrets",
    routers=(pages.router,),
    menu=(MenuItem("secrets", "Private requests", "/requests"),),
    panels=(Panel("my_house", "requests/own_panel.html"),),
    links={PublicRequest.KIND: "/requests/{id}"},
    help="secrets#write-to-the-moderators",
)
