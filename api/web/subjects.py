"""What a subject declares for the site, as `SUBJECT` in `api/NAME/subject.py`. Shared pages loop over these.

Menu items and panels come in the order of `SUBJECTS`, and then in the order in which each subject lists them. When a
campaign switches a subject off, all of its parts go, so a shared template needs no test for it. Use a notice, and not
a panel, for what a player must answer.

- For a page for each record, write `@router.page("/feasts/{id:number}")`, and declare its address in `links`.
- For a JSON route that is neither an action nor a list, use `Router("feasts")` from `api/routing.py`, and
  `@router.json("GET", path)`. The router's argument is its tag in the OpenAPI document.
- A style or a script goes in `api/NAME/static`, and is linked as `/static/FILE` from `{% block head %}`. No other
  subject may have a file of that name. The content policy forbids inline styles and scripts, but SVG attributes are
  fine.
- A subject uses another's templates or styles only if it builds on that subject.

Pages and routes that belong to no subject are listed in `api/pages/shared.py` and `api/routes/shared.py`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from api.routing import Router
from api.web.help_links import Sections
from api.web.link_previews import LinkPreview
from api.web.menus import Group
from api.web.page_context import PageContext
from projections.dynasty.people import Person
from projections.reading.reader import Condition, Reader

# Where a panel can stand. The page gives each panel what it is about, or None.
Place = Literal[
    "banner",  # the top of every page
    "headline",  # the top of the front page
    "front",  # the front page's side column
    "character_heading",  # under a character's name, given the Person
    "character_summary",  # between a character's sheet and their kin, given the Person
    "character",  # given the Person
    "dynasty",  # given the House
    "house_story",  # after a house's present facts, given the House
    "house_summary",  # after its line of succession, given the House
    "house_history",  # beside its rulers and its history, given the House
    "territory",  # given its id
    "army",  # given the army
    "orders",  # beside a player's sealed orders, after their report
    "atlas",  # beside the atlas's map
    "atlas_map",  # a layer over that map, given each territory's Spot by its id
    "roll",  # given the Roll
    "report",  # given the Report
    "action",  # given the ActionView
    "form",  # above an action's form, given the action's name and input
    "buttons",  # in place of the buttons of an action's form, given the action's name
    "my_house",
    "moderate",
    "month",  # the top of the Moderate page, in a game with months
    "advance",  # in the form that ends the year
    "odds",  # the top of the rules page, given the HouseRules
    "rules",  # the end of the rules page, given the HouseRules
    "game",  # among the parts of the game that a moderator can change, given the HouseRules
    "game_effect",  # in the preview of a change of game, given the HouseRules that would result
    "imported",  # among the buttons that follow an import, given the ImportReport
    "secrets",  # the top of the moderators' list of secrets
]


@dataclass(frozen=True)
class MenuItem:
    """It stands in the top bar, which is "main", or in one of the groups in `menus.py`."""

    menu: Literal["main"] | Group
    title: str
    path: str
    when: Callable[[PageContext], object] = lambda _: True


Stage = Literal["rules", "world", "invitations", "players", "play"]


@dataclass(frozen=True)
class FirstStep:
    """A step of a new moderator's checklist. The steps come in the order of their stages."""

    stage: Stage
    title: str
    path: str
    # It is shown until the step is done.
    hint: str
    done: bool = False
    optional: bool = False
    # The words and the path of a second link.
    other_way: tuple[str, str] | None = None
    # What the form at `path` is filled in with.
    input: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Panel:
    """A part of another page. `fill` returns what the template knows as `panel`, or None to leave the panel out."""

    place: Place
    template: str
    fill: Callable[[PageContext, Any], Any] = lambda *_: True


@dataclass(frozen=True)
class AlmanacColumn:
    """An extra column of the almanac. `matching` turns what was typed into a condition on the characters table."""

    key: str
    title: str
    cells: Callable[[list[Person]], dict[int, str]]
    matching: Callable[[str], Condition] | None = None


@dataclass(frozen=True)
class Diversion:
    """Another action to take in place of a form's own, and the address to go to afterwards."""

    action: str
    input: dict[str, Any]
    onward: str


@dataclass(frozen=True)
class Subject:
    # The heading of its actions on the page of every action.
    title: str = ""
    # The group in which that heading stands.
    group: Group = "moderate"
    # The section of the manual that its pages and forms link to, such as "families#choose-an-heir".
    help: str = ""
    # Other sections, each with the names of the actions and the templates that it explains better.
    exact_help: Sections = field(default_factory=dict)
    # The router of each file that has pages or JSON routes.
    routers: tuple[Router, ...] = ()
    menu: tuple[MenuItem, ...] = ()
    panels: tuple[Panel, ...] = ()
    # Each gives its steps of a new moderator's checklist.
    first_steps: tuple[Callable[[PageContext], Iterable[FirstStep]], ...] = ()
    # The page of each kind of record that has one, such as "/characters/{id}". The chronicle links to these.
    links: Mapping[str, str] = field(default_factory=dict)
    # What a shared link to a record's page shows, by the first part of the page's address, such as "characters".
    link_previews: Mapping[str, Callable[[Reader, int], LinkPreview]] = field(default_factory=dict)
    # Each gives the picture that takes the place of a house's emblem, if there is one.
    arms: tuple[Callable[[Reader, int], str | None], ...] = ()
    # For an action that only begins something: the kind of record on whose page play goes on.
    next_steps: Mapping[str, str] = field(default_factory=dict)
    # Each is asked about every form that is sent, with the action's name and input.
    diversions: tuple[Callable[[PageContext, str, dict[str, Any]], Diversion | None], ...] = ()
    almanac_columns: tuple[Callable[[PageContext], Iterable[AlmanacColumn]], ...] = ()
    # Each gives a few words about some territories, by id, for their tooltips on the atlas.
    atlas_notes: tuple[Callable[[PageContext], Mapping[int, str]], ...] = ()
    # Actions of other subjects that it does better. Their pages stop suggesting them while it is played.
    supersedes: tuple[str, ...] = ()
    # Each record of the first kind is also one of the second, under the same id. Its page offers the actions of both.
    shared_ids: Mapping[str, str] = field(default_factory=dict)
    # The title and a short description of each of its tables in the game file, by the table's key.
    game_parts: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # Labels for its house rules and tables, and for fields that several actions share. See `Action.LABELS`.
    labels: Mapping[str, str] = field(default_factory=dict)
