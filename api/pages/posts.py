"""Copy for Discord, copy for Reddit, and the feed."""

from fastapi import Response

from api.routes.posts import Atom
from api.routing import Json
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.fields import Form
from integrations.posts.copies import copy_for
from integrations.posts.feed import atom_feed, feed_in
from integrations.posts.markdown import DIALECTS, Destination
from projections.reading.reports import Report
from projections.reading.rolls import ActionView, Roll

router = PageRouter()


class _Wanted(Form):
    to: Destination = "discord"
    full: bool = False


def copy_a_report(context: PageContext, report: Report) -> tuple[str, int]:
    return "reports", report.year


def copy_a_roll(context: PageContext, roll: Roll) -> tuple[str, int]:
    return "rolls", roll.id


def copy_an_action(context: PageContext, taken: ActionView) -> tuple[str, int] | None:
    return ("actions", taken.id) if taken.status == "done" else None


def posts_page(context: PageContext, subject: str, number: int) -> Response:
    wanted = _Wanted.parse({name: value for name in ("to", "full") if (value := context.query.get(name))})
    to, full = wanted.to, wanted.full
    posts = copy_for(context.application, context.campaign, context.viewer, subject, number, to, context.site, full)
    if "application/json" in context.request.headers.get("accept", ""):
        return Json(posts, headers={"Cache-Control": "no-store"})
    return context.render(
        "posts.html", posts=posts, to=to, full=full, dialects=DIALECTS, subject=subject, number=number
    )


@router.page("/reports/{year:number}/posts")
def report_posts(context: PageContext, year: int) -> Response:
    return posts_page(context, "reports", year)


@router.page("/rolls/{id:number}/posts")
def roll_posts(context: PageContext, id: int) -> Response:
    return posts_page(context, "rolls", id)


@router.page("/actions/{id:number}/posts")
def action_posts(context: PageContext, id: int) -> Response:
    return posts_page(context, "actions", id)


@router.page("/feed.atom", work="brief")
def feed(context: PageContext) -> Response:
    if context.signed_in:
        return Atom(atom_feed(context.application, context.campaign, context.viewer, context.site))
    return Atom(
        feed_in(context.reader.as_of(None), f"{(context.server.url or context.site).rstrip('/')}{context.root}")
    )
