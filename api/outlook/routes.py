"""What may become of a house."""

from api.access import Caller, TheApplication, Viewer
from api.routing import CAMPAIGN, Number, Router
from application.outlook import outlooks
from application.outlook.outlooks import Job

router = Router("outlooks")


@router.json("POST", f"{CAMPAIGN}/dynasties/{{id}}/outlook", 202)
def ask_for_outlook(campaign: str, id: Number, application: TheApplication, caller: Caller) -> Job:
    """Have a house's next 25 years simulated. Follow the job's progress with GET."""
    return outlooks.ask(application, campaign, id, caller)


@router.json("GET", f"{CAMPAIGN}/dynasties/{{id}}/outlook")
def outlook(campaign: str, id: Number, application: TheApplication, viewer: Viewer) -> Job:
    """The latest outlook that anyone asked for, or its progress."""
    return outlooks.outlook_of(application, campaign, id, viewer)
