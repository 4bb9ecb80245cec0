"""What the subject `outlook` adds to the site."""

from api.outlook import outlook, routes
from api.web.subjects import Panel, Subject

SUBJECT = Subject(
    routers=(outlook.router, routes.router),
    panels=(Panel("dynasty", "outlook/outlook_panel.html", outlook.outlook_link),),
    help="families#see-your-houses-outlook",
)
