"""Finding an action: among all of them, or from the page of the thing that it concerns."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from fastapi import Response

from api.web.forms import schema_of
from api.web.labels import heading, label
from api.web.menus import HEADINGS
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from api.web.subjects import Subject
from domain.core.actions import Action, offered_actions
from domain.core.facts import Mention
from domain.core.records import RECORDS
from domain.core.refusals import Missing
from domain.dynasty.people import Character
from domain.subjects import SUBJECTS, parts_in

router = PageRouter()


@dataclass(frozen=True)
class Offer:
    label: str
    summary: str
    address: str
    # What a search looks in.
    words: str


@cache
def fields_for(action: type[Action], kind: str) -> list[str]:
    """Where an action can name a record of a kind: its single fields, or else its lists."""
    schema, kinds = schema_of(action), {kind, *(each.shared_ids.get(kind, kind) for each in parts_in("api").values())}
    single = [name for name, part in schema["properties"].items() if part.get("x-ref") in kinds]
    lists = [name for name, part in schema["properties"].items() if part.get("items", {}).get("x-ref") in kinds]
    return single or [f"{n}.0" for n in lists]


@cache
def _actions_naming(kind: str) -> list[str]:
    return [action.NAME for action in offered_actions() if fields_for(action, kind)]


def _filled_in(
    context: PageContext, actions: list[type[Action]], about: Mention
) -> dict[type[Action], dict[str, object]]:
    """It goes in the first field that could take it, and required fields are tried first.

    Another player's character is more likely a payee or an opponent, so the second of those comes before the first.
    """
    found = context.reader.one(RECORDS[about.kind], about.id)
    theirs = isinstance(found, Character) and found.player != context.viewer.member and not context.viewer.moderates
    actions = [action for action in actions if fields_for(action, about.kind)]
    back = context.link(about.kind, about.id)

    def place_in(action: type[Action]) -> str:
        places = fields_for(action, about.kind)
        required = [place for place in places if place in schema_of(action).get("required", ())] or places
        places = sorted(places, key=lambda place: (place not in required, theirs and place == required[0]))
        return next((place for place in places if not context.obstacle(action.NAME, {place: about.id})), places[0])

    return {action: {place_in(action): about.id, "_back": back} for action in actions}


def _grouped(offers: dict[str, list[Offer]]) -> dict[str, dict[str, list[Offer]]]:
    """Each subject's offers under its title, and the titles under the headings of the menus."""
    groups: dict[str, dict[str, list[Offer]]] = {title: {} for title in HEADINGS.values()}
    for name in filter(offers.get, SUBJECTS):
        subject = parts_in("api").get(name) or Subject()
        groups[HEADINGS[subject.group]][subject.title or heading(name)] = offers[name]
    return {title: subjects for title, subjects in groups.items() if subjects}


@router.page("/do", role="player")
def every_action(context: PageContext) -> Response:
    actions = [action for action in offered_actions() if context.may(action.NAME)]
    about = Mention(context.query["about"], context.number("id") or 0) if "about" in context.query else None
    if about and about.kind not in RECORDS:
        raise Missing("not_found", "There is no such kind of thing.")
    links = _filled_in(context, actions, about) if about else {action: {} for action in actions}
    sought = context.query.get("find", "").lower().split()
    offers, impossible = defaultdict[str, list[Offer]](list), {}
    for action in sorted(links, key=lambda action: label(action.NAME)):
        words = f"{label(action.NAME)} {heading(action.NAME)} {action.summary()}".lower()
        if not all(word in words for word in sought):
            continue
        if obstacle := context.obstacle(action.NAME, links[action]):
            otherwise = about and not context.obstacle(action.NAME, {}) and context.url(f"/do/{action.NAME}")
            impossible[label(action.NAME)] = (obstacle.reason, otherwise)
        else:
            address = context.url(f"/do/{action.NAME}", **links[action])
            offers[action.subject()].append(Offer(label(action.NAME), action.summary(), address, words))
    return context.render(
        "all_actions.html",
        groups=_grouped(offers),
        impossible=impossible,
        about=about,
        title=about and context.title(about.kind, about.id),
    )


def about_this(context: PageContext, _: None) -> Mention | None:
    """On the page of any record that some action can name."""
    found = re.fullmatch(r"(/[^/]+/)([0-9]{1,9})", context.path)
    kind = found and next((kind for kind, path in context.links.items() if path == found[1] + "{id}"), None)
    if not (found and kind and context.plays and kind in RECORDS):
        return None
    return Mention(kind, int(found[2])) if any(map(context.may, _actions_naming(kind))) else None
