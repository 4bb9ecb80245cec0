"""Copy for Discord, copy for Reddit, and the feed."""

from fastapi import Response

from api.routes.posts import Atom
from api.routing import Json
from api.web.routes import page
from api.web.slots import menu, panel
from api.web.visit import Visit
from domain.core.fields import Form
from exchange.posts.bulletins import Subject
from exchange.posts.copies import copy_for
from exchange.posts.feed import atom_feed
from exchange.posts.markdown import DIALECTS, Destination
from projections.lists.rolls import ActionView, Roll
from projections.reports import Report

menu("more", 610, "News feed (Atom)", "/feed.atom")


class _Wanted(Form):
    to: Destination = "discord"


@panel("report", 600, "panels/copy.html")
def copy_a_report(visit: Visit, report: Report) -> tuple[Subject, int]:
    return "reports", report.year


@panel("roll", 600, "panels/copy.html")
def copy_a_roll(visit: Visit, roll: Roll) -> tuple[Subject, int]:
    return "rolls", roll.id


@panel("action", 600, "panels/copy.html")
def copy_an_action(visit: Visit, taken: ActionView) -> tuple[Subject, int] | None:
    return ("actions", taken.id) if taken.status == "done" else None


def _posts(visit: Visit, subject: Subject, number: int) -> Response:
    to = _Wanted.parse({"to": visit.query.get("to", "discord")}).to
    posts = copy_for(visit.court, visit.campaign, visit.viewer, subject, number, to, visit.site)
    if "application/json" in visit.request.headers.get("accept", ""):
        return Json(posts, headers={"Cache-Control": "no-store"})
    return visit.render("posts.html", posts=posts, to=to, dialects=DIALECTS, source=f"/{subject}/{number}")


@page("/reports/{year:number}/posts")
def report_posts(visit: Visit, year: int) -> Response:
    return _posts(visit, "reports", year)


@page("/rolls/{id:number}/posts")
def roll_posts(visit: Visit, id: int) -> Response:
    return _posts(visit, "rolls", id)


@page("/actions/{id:number}/posts")
def action_posts(visit: Visit, id: int) -> Response:
    return _posts(visit, "actions", id)


@page("/battles/{id:number}/posts")
def battle_posts(visit: Visit, id: int) -> Response:
    return _posts(visit, "battles", id)


@page("/tourneys/{id:number}/posts")
def tourney_posts(visit: Visit, id: int) -> Response:
    return _posts(visit, "tourneys", id)


@page("/feed.atom", work="brief")
def feed(visit: Visit) -> Response:
    return Atom(atom_feed(visit.court, visit.campaign, visit.viewer, visit.site))
