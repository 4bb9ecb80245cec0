"""One request for a campaign's page."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing
from functools import cached_property, partial
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode, urlsplit

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup
from starlette.datastructures import FormData

from api.problems import Unrecognised
from api.routing import WAIT
from api.web import sessions, templating
from api.web.bound_form import BoundForm
from api.web.form_defaults import form_defaults
from api.web.forms import Field, fields_of, fingerprint, flattened, input_from
from api.web.game_fields import in_this_game
from api.web.kept_pages import KeptPage, kept_page
from api.web.menus import FOR_EVERYONE, FOR_MODERATORS
from api.web.personal import PARTS, gap_for
from api.web.sifting import records_named, sift
from application.application import Application, Outcome, outcome_in
from application.archived import ARCHIVED, STILL_ALLOWED, require_not_archived
from application.form_inputs import Input
from application.obstacles import Obstacle, obstacles_to
from application.outside import from_accounts, outside
from application.staleness import require_fresh_records, sent_before
from domain.campaign.game import PRESETS
from domain.campaign.house_rules import SetRules, rules_in_play
from domain.core.actions import ACTIONS, Action, Ruling
from domain.core.actors import Actor
from domain.core.facts import Mention
from domain.core.fields import MAX_ID, Form, Name, Year
from domain.core.lookups import subject_of
from domain.core.records import RECORDS
from domain.core.refusals import Forbidden, Missing, Refused
from domain.dynasty.people import Character
from ledger.ledger import Receipt
from ledger.streams import no_such_campaign
from projections.reading import names
from projections.reading.listings import listing_named
from projections.reading.lookups import played_by
from projections.reading.reader import Reader

T = TypeVar("T")
# For some fields of a form, the values to choose from, each with its words.
Choices = Mapping[str, Iterable[tuple[object, str]]]

# Among more than this, typing a name is quicker than a list.
LONGEST_CHOICE = 200


class _AsOf(Form):
    year: Year | None = None
    month: Name | None = None


def _number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


class PageContext:
    """Templates know it as `v`.

    A page is kept for as long as all that it read is unchanged. One that uses `viewer` is kept for that viewer alone.
    One that uses `application` or `request` could have read anything, so it is not kept.
    """

    def __init__(
        self, request: Request, application: Application, campaign: str, viewer: Actor, form: FormData
    ) -> None:
        self._request, self._application, self._viewer = request, application, viewer
        self.campaign, self.form, self.method, self.server = campaign, form, request.method, application.site
        self.signed_in, self.moderates = viewer.member is not None or viewer.moderates, viewer.moderates
        self.is_member, self.plays = viewer.member is not None, viewer.ranks_as("player")
        self.query = {name: value for name, value in request.query_params.items() if value}
        self.root = f"/c/{campaign}"
        # The page that is shown. A form that is answered with another page than its own says so here.
        self.path = request.url.path.removeprefix(self.root)
        # The path that was asked for, with the root.
        self.address = request.url.path
        # The form that the page shows again with its input, after a refusal or a preview.
        self.bound = BoundForm()
        self._open = ExitStack()
        # The reader that notes what the page reads, while a page is being made that may be kept.
        self._noting: Reader | None = None

    @property
    def viewer(self) -> Actor:
        """`signed_in`, `is_member`, `plays` and `moderates` let a page be shared, so use them where they will do."""
        return self._noting.viewer if self._noting else self._viewer

    @property
    def application(self) -> Application:
        self._cannot_be_kept()
        return self._application

    @property
    def request(self) -> Request:
        self._cannot_be_kept()
        return self._request

    @property
    def path_parameters(self) -> dict[str, Any]:
        return {name: value for name, value in self._request.path_params.items() if name != "campaign"}

    def _cannot_be_kept(self) -> None:
        if self._noting:
            self._noting.reads_the_unknown()

    def outside(self, question: Callable[..., T], *values: object) -> T:
        """`question(application, campaign, *values)`, such as a setting. The page is kept until that changes."""
        return outside(self._application, self.reader, question, *values)

    def with_reader(self, work: Callable[[Application, Reader], T]) -> T:
        """For a function that reads the accounts only through `outside`, as those of the notices do."""
        return work(self._application, self.reader)

    def personal(self, part: str) -> Markup:
        """One of the `PARTS` in `personal.py`, which differ for each visitor or after each action."""
        return gap_for(part) if self._noting else PARTS[part](self._application, self.reader)

    def kept(self, show: Callable[["PageContext"], Response]) -> Response:
        """The page that `show` makes, or the same one as it was kept."""
        streamed: list[Response] = []

        def make() -> KeptPage:
            # The short cut for kept pages admits nobody, so a stranger's page must go when the campaign goes private.
            if not self.signed_in and from_accounts(self._application, reader, Application.is_private):
                raise no_such_campaign(self.campaign)
            self._noting = reader
            try:
                response = show(self)
            finally:
                self._noting = None
            if not hasattr(response, "body") or response.background:
                streamed.append(response)
            page = KeptPage.of(Response() if streamed else response, self._request.scope)
            if streamed or not page.may_be_kept:
                reader.reads_the_unknown()
            return page

        with closing(self):
            reader = self.reader
            page = kept_page(reader, self._request.scope, self._viewer, make)
            return streamed[0] if streamed else page.response(self._application, self.reader)

    @cached_property
    def reader(self) -> Reader:
        """As of the year and the month in the address."""
        asked = _AsOf.parse({part: self.query.get(part) for part in ("year", "month")})
        revisions = self._request.scope.pop(sessions.REVISIONS, None)
        reading = self._application.read_as_admitted(self.campaign, self._viewer, asked.year, revisions)
        return self._open.enter_context(reading).as_of(asked.year, asked.month)

    def close(self) -> None:
        self._cannot_be_kept()
        self._open.close()
        for stale in ("reader", "_off", "subjects", "links", "_link_patterns"):
            self.__dict__.pop(stale, None)

    @property
    def in_the_past(self) -> bool:
        return self.reader.is_past

    @property
    def own_characters(self) -> list[Character]:
        """The visitor's living characters, mains first."""
        return sorted(played_by(self.reader, self.viewer.member), key=lambda person: person.role != "main")

    @property
    def site(self) -> str:
        return sessions.site_url(self._request, self._application)

    def require(self, role: str) -> None:
        if not self.signed_in:
            raise Unrecognised("signed_out", "Sign in first. A moderator can send you a link.")
        if not self._viewer.ranks_as("moderator" if role == "moderator" else "player"):
            raise Forbidden("role", f"This is for {role}s.")

    def has(self, subject: str) -> bool:
        """Whether the campaign now plays with a subject of the domain, such as "realm"."""
        return subject not in self._off

    @cached_property
    def _off(self) -> frozenset[str]:
        return self.reader.as_of(None).rules.subjects_off

    @cached_property
    def subjects(self) -> list[Any]:
        """The `Subject` of the shared pages, and of each subject that the campaign plays with, in order."""
        return [subject for name, subject in self._request.app.state.subjects.items() if self.has(name)]

    @cached_property
    def links(self) -> dict[str, str]:
        return {kind: path for subject in self.subjects for kind, path in subject.links.items()}

    @cached_property
    def _sources_of_arms(self) -> list[Any]:
        return [source for subject in self.subjects for source in subject.arms]

    def arms_of(self, house: int) -> str | None:
        """The picture that takes the place of a house's emblem, if there is one."""
        return next(filter(None, (source(self.reader, house) for source in self._sources_of_arms)), None)

    def superseded(self, action: str) -> bool:
        return any(action in subject.supersedes for subject in self.subjects)

    def may(self, action: str) -> bool:
        kind = ACTIONS[action]
        return (
            self._viewer.ranks_as(kind.PERMISSION)
            and not (self.in_the_past or kind.FORMLESS)
            and kind.offered(self.reader.rules)
            and self.in_play(action)
        )

    def obstacle(self, action: str, given: Mapping[str, Any], complete: bool = False) -> Obstacle | None:
        """Why an action that the visitor `may` take would be refused with this input, if that is already known."""
        input = input_from(ACTIONS[action], flattened(given)) if complete else records_named(action, given)
        return obstacles_to(self.reader, action, [input], complete)[0]

    def obstacle_for(self, member: int | None, action: str, input: Mapping[str, Any]) -> Obstacle | None:
        """Why another member, or else a moderator, would be refused, as far as the visitor may know."""
        return obstacles_to(self.reader, action, [input], True, Actor("player" if member else "moderator", member))[0]

    def offers(self, action: str, /, **given: object) -> bool:
        """Whether to show a link to an action's form, which is about the records in `given`."""
        return self.may(action) and not self.obstacle(action, given)

    def sift(self, action: str, fixed: Input, filled: Input, fields: list[Field]) -> Obstacle | None:
        return sift(self.reader, action, fixed, filled, fields)

    @cached_property
    def archived(self) -> bool:
        return bool(from_accounts(self._application, self.reader, ARCHIVED.get))

    def in_play(self, action: str) -> bool:
        return action in STILL_ALLOWED or not self.archived

    def require_in_play(self, action: str) -> None:
        """For a page that only leads to this action, and so is of no use in an archived campaign."""
        if not self.in_play(action):
            require_not_archived(self.application, self.campaign)

    def may_preview(self, action: str) -> bool:
        kind = ACTIONS[action]
        return self.moderates and issubclass(kind, Ruling) and not (kind.ROLLS or kind.CONFIRMED)

    def listed(self, name: str, /, **query: object) -> list[Any]:
        """The same list as the API's. It is as of the page's year unless it is given another."""
        listing = listing_named(name)
        given = {field: value for field, value in query.items() if value is not None}
        asked = listing.query.parse(given, partial(names.lookup, self.reader))
        return listing.answer(asked.dated(self.reader), asked)

    def paged(self, name: str, size: int = 50, **query: object) -> tuple[list[Any], bool]:
        """The page of a list that the address asks for, and whether another follows."""
        items = self.listed(name, limit=size + 1, offset=min((self.page - 1) * size, MAX_ID), **query)
        return items[:size], len(items) > size

    @property
    def page(self) -> int:
        return max(self.number("page") or 1, 1)

    def number(self, name: str) -> int | None:
        return _number(self.query.get(name, ""))

    def act(self, name: str, input: object, key: str | None = None) -> Outcome:
        self.close()  # the reader would go on seeing the moment before
        receipt = self.application.act(self.campaign, name, input, self.viewer, key)
        return self.application.outcome(self.campaign, receipt, self.viewer, WAIT)

    def submit(self, name: str, input: object, typed: object = None, checked: bool = False) -> Outcome:
        """A form acts once however often it is sent, and only if what it concerns is as it was shown.

        `typed` tells it from other forms, where that is not its input. One that is `checked` cannot be stale.
        """
        if self._seen is None:
            return self.act(name, input)
        typed = input if typed is None else typed
        self.close()
        try:
            if not checked:
                require_fresh_records(self.application, self.campaign, name, input, self.viewer, self._seen)
            return self.act(name, input, fingerprint([name, self._seen, typed]))
        except Refused:
            if earlier := self.sent_before(name, typed):
                return earlier
            raise

    def sent_before(self, name: str, typed: object) -> Outcome | None:
        """What came of this same form, whose first sending may be why its second is refused."""
        earlier = sent_before(self.application, self.campaign, self.viewer, fingerprint([name, self._seen, typed]))
        receipt = earlier and Receipt(earlier, repeated=True)
        return self.application.outcome(self.campaign, receipt, self.viewer, WAIT) if receipt else None

    @property
    def _seen(self) -> int | None:
        return _number(str(self.form.get("_seen")))

    def bind(self, refusal: Refused | None = None, name: str | None = None) -> BoundForm:
        """Have the page show the sent form again. A form is named by its field `_form`, or else by its address."""
        self.bound = BoundForm(name or str(self.form.get("_form", self.address)), self.form, refusal)
        return self.bound

    def form_named(self, name: str) -> BoundForm:
        return self.bound if self.bound.name == name else BoundForm()

    def defaults(self, action: str, form: BoundForm, given: dict[str, Any]) -> tuple[dict[str, Any], str | None]:
        """What an action's form is filled in with and, if the action edits, the form's `_shown` field."""
        if not form:
            return form_defaults(self.reader, ACTIONS[action], given)
        input = form.input(ACTIONS[action])
        return input, form_defaults(self.reader, ACTIONS[action], input)[1]

    @cached_property
    def just_done(self) -> Outcome | None:
        """The action whose form led here."""
        id = self.number("done")
        try:
            return outcome_in(self.reader.as_of(None), Receipt(id)) if id else None
        except Missing:
            return None

    def says_when_done(self, action: str) -> str:
        return ACTIONS.get(action, Action).DONE

    def url(self, path: str = "", /, **query: object) -> str:
        """An address in this campaign, which keeps to the page's date unless given `year=None`."""
        if not (query or self.in_the_past):
            return self.root + path
        date = {"year": self.reader.year, "month": self.reader.month} if self.in_the_past else {}
        given = query if "year" in query else date | query
        encoded = urlencode({name: value for name, value in given.items() if value is not None}, doseq=True)
        return f"{self.root}{path}{'?' if encoded else ''}{encoded}"

    def here(self, /, **changes: object) -> str:
        """This page's address, with some of its query changed."""
        dropped = ("done", "note", *(["month"] if "year" in changes else []))
        return self.url(self.path, **self.query | dict.fromkeys(dropped) | changes)

    def link(self, kind: str, id: int) -> str | None:
        pattern = self._link_patterns.get(kind)
        return pattern and pattern.format(id=int(id))

    @cached_property
    def _link_patterns(self) -> dict[str, str]:
        return {kind: self.url(path) for kind, path in self.links.items()}

    def title(self, kind: str, id: int) -> str:
        return names.titles(self.reader, [Mention(kind, id)])[Mention(kind, id)]

    def picked(self, kind: str, id: int) -> str:
        return names.picked(self.reader, kind, id)

    def fields(
        self,
        action: str,
        values: dict[str, Any],
        errors: Iterable[tuple[str, str]] = (),
        choices: Choices | None = None,
    ) -> list[Field]:
        fields = fields_of(ACTIONS[action], values, dict(errors), self.picked)
        fields = in_this_game(ACTIONS[action], fields, values, dict(errors), self.reader.as_of(None).rules)
        fields = [f for f in fields if f.picks not in RECORDS or f.required or self.has(subject_of(RECORDS[f.picks]))]
        fields = self._of_rules_in_play(fields) if ACTIONS[action] is SetRules else fields
        for field in fields:
            listed = list(choices[field.name]) if choices and field.name in choices else None
            if listed is not None and not (field.picks and len(listed) > LONGEST_CHOICE):
                field.control, field.value = "choice", str(values.get(field.name, ""))
                field.choices = ([] if field.required else [("", "—")]) + [(str(id), n) for id, n in listed]
        return fields

    def _of_rules_in_play(self, fields: list[Field]) -> list[Field]:
        """A module's switch is on a page of its own, and shows here only if it is being set."""
        wanted = {f"rules.{name}" for name in rules_in_play(self.reader.as_of(None).rules)}
        for field in fields:
            field.parts = [part for part in field.parts if part.name in wanted or part.value or part.error]
        # A preset is offered only if it sets a rule that is in play.
        has_presets = any(f"rules.{name}" in wanted for preset in PRESETS.values() for name in preset)
        return [field for field in fields if field.name != "preset" or has_presets]

    def menu(self, name: str) -> list[Any]:
        return [item for subject in self.subjects for item in subject.menu if item.menu == name and item.when(self)]

    def menu_groups(self, moderating: bool = False) -> dict[str, list[Any]]:
        """The items under each heading that has any."""
        headings = FOR_MODERATORS if moderating else FOR_EVERYONE
        return {heading: items for group, heading in headings.items() if (items := self.menu(group))}

    def panels(self, place: str, about: object = None) -> list[tuple[str, Any]]:
        here = [panel for subject in self.subjects for panel in subject.panels if panel.place == place]
        filled = ((panel.template, panel.fill(self, about)) for panel in here)
        return [(template, content) for template, content in filled if content is not None]

    def render(self, template: str, status: int = 200, /, **variables: Any) -> Response:
        return templating.render(template, status, v=self, **variables)

    def redirect(self, path: str = "", **query: object) -> Response:
        return RedirectResponse(self.url(path, **query), 303)

    def after(self, outcome: Outcome, back: str) -> Response:
        """Back with the news, or to the action's record if it is unfinished or there is no way back."""
        if outcome.status != "done" or not back:
            return self.redirect(f"/actions/{outcome.action}")
        return self.back_to(back, done=outcome.action, **{"note": "repeated"} if outcome.repeated else {})

    def back_to(self, address: str, **more: object) -> Response:
        path, query = urlsplit(address)[2:4]
        return RedirectResponse(f"{path}?{urlencode(dict(parse_qsl(query)) | more)}", 303)
