"""What the subject `checks` adds to the site."""

from api.checks import checks
from api.web.subjects import MenuItem, Subject

SUBJECT = Subject(
    title="Checks and marches",
    group="dice",
    routers=(checks.router,),
    menu=(MenuItem("dice", "Skill checks", "/checks"),),
    help="secrets#roll-a-skill-check",
)
