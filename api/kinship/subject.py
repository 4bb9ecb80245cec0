"""What the subject `kinship` adds to the site."""

from api.kinship import pages
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    routers=(pages.router,),
    menu=(MenuItem("family", "How are they related?", "/relationship"),),
    panels=(
        Panel("character_heading", "kinship/to_the_viewer.html", pages.to_the_viewer),
        Panel("form", "kinship/of_a_match.html", pages.of_a_match),
    ),
    help="playing#ask-about-kin-and-claims",
)
