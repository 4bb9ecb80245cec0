"""What the sweep asks of a server: every route that reads, and an example of every preview."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, Literal, NamedTuple, get_args

from api.app import all_routers
from benchmarks.rig.realistic import API, CAMPAIGN, Campaign
from domain.disputes.filing import Dispute
from formats.exporting import FORMATS, FormatName
from projections.reading.listings import all_listings

Kind = Literal["page", "list", "export", "preview"]

_PARAMETER = re.compile(r"(?:/([\w-]+))?/\{(\w+)(?::\w+)?\}")
_EXPORTS = re.compile(r"/exports/|/downloads/|/log$|/notifications$|\{campaign\}/audit$")
_PREVIEWS = re.compile(r"/previews/|/rehearsal$|/imports$")
# What to put in a path for a parameter that is no record's id, by the part of the path before it.
WORDS = {
    "do": ("propose_marriage", "transfer", "march_army"),
    "try": ("set_rules",),
    "parts": ("skills",),
    "downloads": ("csv",),
    "exports": get_args(FormatName),
    "rounds": ("1",),
}
QUERIES = {"search": {"q": "Will"}, "candidates": {"kind": "character", "q": "Will"}}
RULINGS: dict[str, dict[str, object]] = {
    "set_rules": {"rules": {"old_age_from": 55}},
    "roll_for_group": {"table": "The hunt"},
    "change_game": {"parts": {"default_yield": 300}},
}


class Example(NamedTuple):
    # It is the same at every size.
    name: str
    kind: Kind
    path: str
    # Further arguments for `httpx.Client.request`.
    more: dict[str, Any]

    @property
    def method(self) -> str:
        return "POST" if self.kind == "preview" else "GET"

    @property
    def shows_one_thing(self) -> bool:
        return self.kind == "page" and "{id}" in self.name


def correction_in(campaign: Campaign) -> dict[str, object]:
    """The input of `correct_roll` that spares someone who died in the latest turn."""
    with campaign.application.ledger.state(CAMPAIGN) as state:
        dispute = next(iter(state[Dispute])).id
    modifier = {"name": "Physician", "value": 60, "reason": "As posted"}
    return {"dispute": dispute, "modifier": modifier, "reason": "It was posted in time."}


class Examples:
    def __init__(self, campaign: Campaign, kinds: Collection[Kind], wants: Callable[[str], bool]) -> None:
        self._campaign, self._kinds, self._wants, player = campaign, kinds, wants, campaign.players[0]
        with campaign.application.ledger.state(CAMPAIGN) as state:
            self._year, roll = state.year, next(iter(state[Dispute])).roll
            payment = next(past.id for past in reversed(state.history) if past.order and past.order.name == "transfer")
        self._ids = {"characters": player.head, "dynasties": player.house, "rolls": roll, "actions": payment}
        self._pair = {"character": player.head, "other": campaign.players[1].head}
        # The routes that the campaign has no example for, such as the page of a hero.
        self.missing: list[str] = []

    def __iter__(self) -> Iterator[Example]:
        """Previews come first, because they take longer with each action that the sweep adds to the year."""
        routes = [(route.path, route.methods) for router in all_routers() for route in router.routes]  # type: ignore[attr-defined]
        for path in (path for path, methods in routes if "POST" in methods and _PREVIEWS.search(path)):
            yield from self._or_missing(path, list(self._previews(path))) if "preview" in self._kinds else ()
        for path in (path for path, methods in routes if "GET" in methods):
            yield from self._or_missing(path, list(self._readings(path)))

    def _or_missing(self, route: str, examples: list[Example]) -> list[Example]:
        self.missing += [] if examples else [_short(route)]
        return [example for example in examples if example.kind in self._kinds and self._wants(example.name)]

    def _readings(self, route: str) -> Iterator[Example]:
        kind: Kind = "export" if _EXPORTS.search(route) else "list" if route.startswith("/api/") else "page"
        if route.endswith("{campaign}/{name}"):
            known = {"dynasty": self._ids["dynasties"]} | self._pair
            for name, listing in all_listings().items():
                needed = (key for key, field in listing.query.model_fields.items() if field.is_required())
                yield Example(f"API/{name}", kind, f"{API}/{name}", {"params": {k: known.get(k, 1) for k in needed}})
        elif route.endswith("{campaign}/{name}/{id}"):
            yield Example("API/characters/{id}", kind, f"{API}/characters/{self._ids['characters']}", {})
        else:
            for name, path in self._filled(_short(route), route.replace("{campaign}", CAMPAIGN)):
                queries: dict[str, Any] = {**QUERIES, "relationship": self._pair}
                yield Example(name, kind, path, {"params": queries.get(path.rpartition("/")[2], {})})

    def _filled(self, name: str, path: str) -> Iterator[tuple[str, str]]:
        """The names and paths that a route has once its parameters have values."""
        found = _PARAMETER.search(path)
        if found is None:
            yield name, path
            return
        before, parameter = found.groups()
        values = WORDS.get(before) or ([self._year] if parameter == "year" else self._an_id(before))
        for value in values:
            named = name.replace(f"{{{parameter}}}", str(value)) if before in WORDS else name
            yield from self._filled(named, f"{path[: found.start(2) - 1]}{value}{path[found.end() :]}")

    def _an_id(self, listing: str) -> list[int]:
        if listing in self._ids:
            return [self._ids[listing]]
        if listing not in all_listings():
            return []
        return [item.id for item in self._campaign.application.listed(CAMPAIGN, listing, {"limit": 1})]

    def _previews(self, route: str) -> Iterator[Example]:
        path = route.replace("{campaign}", CAMPAIGN)
        if route.endswith("/rehearsal"):
            for action, input in self._rehearsals().items():
                yield Example(f"API/rehearsal {action}", "preview", path, {"json": {"action": action, "input": input}})
        elif route.endswith("/imports"):
            yield from self._dry_runs(path)
        elif ruling := RULINGS.get(route.partition("/previews/")[2].removesuffix("/rules")):
            yield Example(_short(route), "preview", path, {"json": ruling})

    def _rehearsals(self) -> dict[str, dict[str, object]]:
        why = {"reason": "A mistake."}
        return {
            "correct_roll": correction_in(self._campaign),
            "reverse_action": why | {"action": self._ids["actions"]},
            "take_back_year": why | {"year": self._year, "undo_later_actions": True},
            "kill_character": why | {"character": self._ids["characters"]},
        }

    def _dry_runs(self, path: str) -> Iterator[Example]:
        files: tuple[tuple[FormatName, bool], ...] = (("workbook", False), ("gedcom", False), ("xlsx", True))
        for format, update in files:
            name = f"API/imports dry run of {'an update from ' * update}{format}"
            with self._campaign.application.read(CAMPAIGN) as reader:
                content = FORMATS[format].write(reader, "http://localhost") if self._wants(name) else b""
            yield Example(name, "preview", path, {"content": content, "params": {"dry_run": True, "update": update}})


def _short(route: str) -> str:
    plain = re.sub(r":\w+\}", "}", route)
    return plain.replace("/api/v1/campaigns/{campaign}", "API").replace("/c/{campaign}", "SITE")
