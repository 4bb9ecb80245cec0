"""What the subject `disputes` adds to the site."""

from api.disputes import disputes, revisions
from api.web.subjects import MenuItem, Panel, Subject
from domain.disputes.filing import Dispute

SUBJECT = Subject(
    title="Disputes",
    group="dice",
    routers=(disputes.router, revisions.router),
    menu=(MenuItem("dice", "Disputes and rulings", "/disputes"),),
    panels=(
        Panel("roll", "disputes/disputes_panel.html", disputes.disputes_over),
        Panel("banner", "disputes/open_disputes_panel.html", disputes.open_disputes),
        Panel("action", "disputes/revisions_panel.html", revisions.revisions_of),
        Panel("character", "disputes/corrections_panel.html", disputes.corrections),
        Panel("report", "disputes/take_back_panel.html", disputes.take_back),
    ),
    links={Dispute.KIND: "/disputes/{id}"},
    help="playing#check-or-dispute-a-roll",
    exact_help={
        "moderating#correcting-a-roll": ("correct_roll", "overrule_roll", "uphold_roll", "void_roll"),
        "moderating#reversing-or-amending-an-action": ("amend_action", "amend.html", "amend_rows.html"),
    },
)
