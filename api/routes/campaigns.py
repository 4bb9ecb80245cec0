"""A campaign as a whole."""

from functools import lru_cache
from typing import Annotated

from fastapi import Query

from api.access import TheApplication, Viewer
from api.routing import CAMPAIGN, InYear, Router
from api.throttle import Brief
from application.application import Application
from application.campaign.forecasts import Forecast, forecast_of
from application.catalogue import Summary, summaries, summary_of
from domain.campaign.game import HouseRules
from domain.core.actors import PUBLIC
from domain.core.fields import MAX_NAME, Name
from ledger.store import Tip
from projections.reading import names, reports

router = Router("campaigns")


@router.json("GET", "/api/v1/campaigns")
def campaigns(application: TheApplication) -> list[Summary]:
    """The campaigns that anyone may read."""
    return summaries(application, PUBLIC)


@router.json("GET", CAMPAIGN)
def campaign(campaign: str, application: TheApplication, viewer: Viewer) -> Summary:
    """The year, the checkpoint, and the commitment to the next draw."""
    return summary_of(application, campaign, viewer)


@router.json("GET", f"{CAMPAIGN}/rules")
def rules(campaign: str, application: TheApplication, viewer: Viewer, year: int | None = None) -> HouseRules:
    """The house rules and tables, now or as of a year."""
    with application.read(campaign, viewer, year) as reader:
        return reader.rules


@router.json("GET", f"{CAMPAIGN}/forecast")
def forecast(campaign: str, application: TheApplication, viewer: Viewer, _: Brief) -> Forecast:
    """Who will roll in the next turn, and at what exact odds."""
    return _forecast_at(application, campaign, application.ledger.store.tip(campaign))


@lru_cache(maxsize=8)
def _forecast_at(application: Application, campaign: str, tip: Tip | None) -> Forecast:
    """It is the same for everyone until the log grows, and actions wait while it is made."""
    return forecast_of(application, campaign)


@router.json("GET", f"{CAMPAIGN}/reports/{{year}}")
def report(campaign: str, year: InYear, application: TheApplication, viewer: Viewer) -> reports.Report:
    """The turn that led to a year, with its checkpoint and its first thousand lines."""
    with application.read(campaign, viewer) as reader:
        return reports.report(reader, year, lines=1_000)


@router.json("GET", f"{CAMPAIGN}/search")
def search(
    campaign: str,
    application: TheApplication,
    viewer: Viewer,
    q: Annotated[Name, Query(max_length=MAX_NAME)],
    kind: Annotated[str, Query(max_length=50)] = "character",
) -> list[names.Candidate]:
    """Find a character, dynasty, territory or other record by any part of its name."""
    with application.read(campaign, viewer) as reader:
        return names.search(reader, kind, q)
