"""What the subject `checks` adds to the site."""

from api.checks import checks
from api.web.subjects import MenuItem, Subject

SUBJECT = Subject(
    title="Checks and marches",
    routers=(checks.router,),
    menu=(MenuItem("more", "Skill checks", "/checks"),),
)
