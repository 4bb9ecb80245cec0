"""The Jinja environment. Everything is escaped, and a misspelt name is an error."""

import re
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
    pass_context,
)

from api.web import linking
from api.web.forms import flattened
from api.web.help_links import detailed_rules, help_for_action, help_for_page
from api.web.labels import heading, label
from api.web.link_previews import link_preview
from api.web.markdown import as_html
from application.since_last_look import since_last_look
from domain.campaign.game import HouseRules
from domain.core.records import Record
from domain.core.words import percent
from domain.dynasty.people import Character
from domain.subjects import SUBJECTS
from projections.dynasty.emblems import emblem_of
from projections.reading.calendar import month_name
from projections.reading.names import lifespan

POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # A page may hold secrets, and must not be left in a shared cache.
    "Cache-Control": "no-store",
}


NO_GAME = HouseRules()
# The game of the page that is being rendered. Imported macros cannot see a page's variables, but they can see this.
GAME = ContextVar("game", default=NO_GAME)


def reword(text: str) -> str:
    return GAME.get().words.reword(text)


def year(value: int | None) -> str:
    return "?" if value is None else GAME.get().words.year(value)


def money(amount: int) -> str:
    return GAME.get().words.money(amount)


def for_each_game(function: Callable[..., str]) -> Callable[..., str]:
    """Jinja works out `"house" | reword` once, as it compiles a template, unless the filter asks for the context."""
    return pass_context(lambda _context, *arguments: function(*arguments))


def plain(name: object) -> str:
    return str(name).replace("_", " ")


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {reword(one if number == 1 else many or one + 's')}"


def choice_label(record: Record) -> str:
    return f"{record.name} ({lifespan(record, GAME.get().words)})" if isinstance(record, Character) else record.title


# A subject's templates are in its own folder, and are named after it, as in war/army.html.
_OF_SUBJECTS = {name: FileSystemLoader(Path(__file__).parents[1] / name / "templates") for name in SUBJECTS}

environment = Environment(
    loader=ChoiceLoader([PackageLoader("api"), PrefixLoader(_OF_SUBJECTS)]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.filters |= {
    "plain": plain,
    "reword": for_each_game(reword),
    "year": for_each_game(year),
    "money": for_each_game(money),
    "heading": heading,
    "label": for_each_game(lambda name: reword(label(name))),
    # A birth's outcome has a clause for each of mother and child.
    "outcome": lambda name: heading(re.sub("_(?=mother_|child_)", ", ", name)),
    "number": "{:,}".format,
    "signed": lambda number: f"{number:+,}".replace("-", "−"),
    "percent": percent,
    "counted": for_each_game(counted),
    "as_choices": lambda records: [(record.id, choice_label(record)) for record in records],
    "lifespan": lambda person: lifespan(person, GAME.get().words),
    "markdown": as_html,
    "moment": lambda stamp: f"{stamp[:10]} {stamp[11:19]} UTC",
}
environment.globals |= {
    "detailed_rules": detailed_rules,
    "emblem_of": lambda house: emblem_of(house, GAME.get().words.emblems),
    "help_for_action": help_for_action,
    "linking": linking,
    "link_preview": link_preview,
    "since_last_look": since_last_look,
    "flattened": flattened,
    "month_name": month_name,
}


def render(template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    return HTMLResponse(render_text(template, **context), status, HEADERS)


def render_text(template: str, /, **context: Any) -> str:
    page = context.get("v")
    was = GAME.set(page.reader.rules if page else NO_GAME)
    given: dict[str, Any] = {
        "v": None,
        "starting_points": {row.from_age: row.points for row in GAME.get().skill_points},
    }
    given["help"] = help_for_page(template) or "/help"
    try:
        # One copy serves the page and all its panels, because making the macros takes time.
        given = environment.globals | given | context
        given["m"] = environment.get_template("macros.html").make_module(given, shared=True)
        return environment.get_template(template).render(given)
    finally:
        GAME.reset(was)
