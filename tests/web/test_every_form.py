"""Every action's form, tried where a golden log took that action, and then the pages that follow.

By default it tries every form that edits and an eighth of the rest. EVERY_FORM=all tries each. EVERY_FORM=full takes
each both in an opening year and later, and crawls the whole site before and after a turn. So does EVERY_FORM=NAME,NAME.
"""

import json
import os
import re
from contextlib import closing
from functools import cache
from html import unescape
from itertools import combinations
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit
from zlib import crc32

import pytest
from fastapi.testclient import TestClient
from msgspec import structs

from api.app import all_subjects, create_app
from api.web.form_edits import marks
from api.web.forms import flattened, input_from
from application.accounts import NewMember
from cli.settings import Settings
from cli.wiring import build_application
from domain.campaign.order import aftermath
from domain.core.actions import ACTIONS, Action, action_of, offered_actions
from domain.core.actors import HOST, Actor
from domain.core.orders import ActionTaken
from domain.core.playing import EXTREMES, trying
from domain.core.records import RECORDS
from domain.core.refusals import Refused
from domain.core.state import ONLY, Calendar
from ledger.head import Head, in_steps
from ledger.lines import read_entry
from ledger.procedure import pending_in
from tests.golden.corpus import ADD_ONE, LOGS, lines_of
from tests.support.admitting import is_admitted
from tests.support.browser import cookie_for
from tests.support.plain_forms import form_in, forms_in

SEARCH = os.environ.get("EVERY_FORM", "")
FULL = SEARCH not in ("", "all")
EDITING = {name for name, action in ACTIONS.items() if action.EDITS}
PARTIAL = {name for name in EDITING if ACTIONS[name].EDITS.partial}
# It needs a stored picture, which no log holds.
FORMS = [action.NAME for action in offered_actions() if not action.FORMLESS and action.NAME != "remove_picture"]
QUICK = [name for name in FORMS if name in EDITING or crc32(name.encode()) % 8 == 0]
NAMES = {"": QUICK, "all": FORMS, "full": FORMS}.get(SEARCH) or SEARCH.split(",")
JUDGE = 900
ASIDES = {"reason", "post", "luck", "on_behalf_of", "posted_at"}
ELSEWHERE = ACTIONS["announce"].parse({"text": "What goes on elsewhere makes no form stale."})
WRONG = {"pick": "Nobody at all", "number": "1e3x"}


class Sample(NamedTuple):
    entries: list
    action: Action
    actor: Actor

    @property
    def input(self):
        return self.action.model_dump(mode="json", exclude_defaults=True)

    @property
    def cost(self):
        """A short past is quick to load, and a fuller input tries more of the form."""
        return len(self.entries) + 150 * max(0, 4 - len(self.input.keys() - ASIDES))


def samples_in(log):
    head, entries = Head(), list(map(read_entry, lines_of(log)))
    for step in in_steps(entries):
        first, state = step[0].event, head.state
        if isinstance(first.fact, ActionTaken) and head.position:
            order = first.fact.order or first.sealed[0].fact
            plays = order.actor.role == "player"
            actor = Actor("player" if plays else "moderator", order.actor.member if plays else JUDGE, (JUDGE,))
            action = action_of(order)
            withdrawn = order.name not in ACTIONS
            if not (withdrawn or (state.rules.beacon and not pending_in(state))) and is_admitted(state, action, actor):
                yield state.year == state[Calendar][ONLY].opened, Sample(entries[: head.position], action, actor)
        head.replay(step)


@cache
def samples():
    """For each action, the best in an opening year and the best later."""
    best = {}
    # These were recorded for their edge cases, such as an order that changes nothing or only makes an offer.
    for log in (name for name in LOGS if "_2_" not in name):
        for opening, sample in samples_in(log):
            eras = best.setdefault(sample.action.NAME, {})
            eras[opening] = min(eras.get(opening, sample), sample, key=lambda each: each.cost)
    return {name: sorted(eras.values(), key=lambda each: each.cost) for name, eras in best.items()}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with closing(build_application(Settings(home=tmp_path_factory.mktemp("forms")))) as application:
        application.ledger.key.create()
        with TestClient(create_app(application), follow_redirects=False) as client:
            yield application, client


class Fork:
    """A campaign as it stood just before a sample, with whoever took it signed in."""

    def __init__(self, server, sample):
        (self.application, self.client), self.sample, self.name = server, sample, sample.action.NAME
        application, self.campaign = self.application, f"fork-{len(self.application.campaigns())}"
        self.root = f"/c/{self.campaign}"
        application.ledger.store.append(self.campaign, sample.entries)
        if not sample.action.INTERRUPTS:
            application.ledger.begin_epoch(self.campaign, "A fork.")
        application.publish(self.campaign)
        players = {sample.actor.member, *(one.id for one in sample.action.named if one.kind == "member")}
        for id, role in (dict.fromkeys(players, "player") | {JUDGE: "moderator"}).items():
            application.accounts.add(self.campaign, NewMember(name=f"Member {id}", role=role), id)
        self.cookie = cache(lambda member: cookie_for(application, self.campaign, member) if member else {})

    @property
    def position(self):
        return self.application.ledger.store.tip(self.campaign).position

    def open(self, input):
        headers = self.cookie(self.sample.actor.member)
        reply = self.client.get(f"{self.root}/do/{self.name}", params=flattened(input), headers=headers)
        return form_in(reply, f"/do/{self.name}")

    def filled_in(self):
        """As the sample has it, so whatever stands in its other fields is emptied."""
        form, whole = self.open(self.sample.input), flattened(self.sample.action.input())
        if self.name in EDITING - PARTIAL:
            others = form.controls.keys() - flattened(self.sample.input).keys()
            form.update({name: whole.get(name, "") for name in others if form[name]})
        return form

    def post(self, form):
        headers = self.cookie(self.sample.actor.member)
        return self.client.post(f"{self.root}/do/{self.name}", data=form, headers=headers)

    def confirmed(self, form):
        """The form that takes the action, after any preview or question, and the reply to it."""
        reply = self.post(form)
        for asked in forms_in(reply) if reply.status_code == 200 else ():
            if asked.buttons.keys() & {"_confirm", "_sure"}:
                return asked | asked.buttons, self.post(asked | asked.buttons)
        return form, reply


def repeats_the_current_values(sample, form):
    shown_marks = json.loads(form.get("_shown", "{}"))
    asked = {path: mark for path, mark in marks(type(sample.action), sample.input).items() if path not in ASIDES}
    return "_shown" in form and (shown_marks | asked if sample.action.NAME in PARTIAL else asked) == shown_marks


def complaints(reply):
    return re.findall(r'(?:class="error"|role="alert")[^>]*>(.*?)</(?:p|div)>', reply.text, re.DOTALL)


def an_error_is_beside_its_field_and_the_input_is_kept(fork, form):
    field = next((name for name, kind in form.controls.items() if kind in WRONG and form[name]), "post")
    wrong = {field: WRONG.get(form.controls[field], "no link")}
    reply = fork.post(form | wrong)
    again = form_in(reply, f"/do/{fork.name}")
    assert (reply.status_code, list(again.invalid)) == (422, [field]), complaints(reply)
    assert (form.typed | wrong).items() <= again.typed.items()
    assert not re.search("Input should|JSON", str(complaints(reply)))


def one_from_long_ago_is_refused_and_kept(fork, form):
    action = fork.sample.action
    if any(one.kind in RECORDS for one in action.named) and not action.CONFIRMED:
        reply = fork.confirmed(form | {"_seen": "0"})[1]
        assert reply.status_code == 422 and "since this form was opened" in reply.text
        again = form_in(reply, f"/do/{fork.name}")
        assert (again.typed, again["_seen"]) == (form.typed, str(fork.position))


def sent_twice_it_acts_once(fork, form):
    before = fork.position
    final, first = fork.confirmed(form)
    assert first.status_code == 303, complaints(first)
    if "note=unchanged" in first.headers["location"]:
        pytest.fail("The sample changes nothing, so it tries nothing.")
    after, second = fork.position, fork.post(final)
    assert before < after == fork.position and second.status_code == 303, complaints(second)
    assert second.headers["location"].startswith(first.headers["location"])
    return before + 1


def accept_any_offer(fork, taken):
    """An edit that needs another player's consent is only an offer until they give it."""
    (done,) = [each for each in fork.application.listed(fork.campaign, "actions", {"limit": 10**4}) if each.id == taken]
    for offer in done.created.get("offer", ()):
        fork.application.act(fork.campaign, "accept_offer", {"offer": offer})


def it_reopens_with_the_current_values(fork):
    """From a link that names only what is edited."""
    input, position = fork.sample.input, fork.position
    naming = [name for name, value in input.items() if name not in ASIDES and isinstance(value, int | str)]
    shown_marks = fork.open(input)["_shown"]
    links = ({name: input[name] for name in some} for count in (1, 2, 0) for some in combinations(naming, count))
    form = next(form for link in links if (form := fork.open(link))["_shown"] == shown_marks)
    if fork.name == "choose_hero_skills":  # two rows for one skill come back as one
        kind = ACTIONS[fork.name]
        reread = kind.parse(input_from(kind, form) | {"hero": input["hero"]})
        assert reread.levels() == fork.sample.action.levels()
        input = {name: value for name, value in input.items() if name != "specialisations"}
    for name, text in flattened({name: input[name] for name in input.keys() - ASIDES}).items():
        shown = form.get(name, "").rpartition("#")[2] if form.controls.get(name) == "pick" else form.get(name, "")
        assert shown.casefold() == text.casefold() or (fork.name in PARTIAL and shown in ("", "false")), name
    reply = fork.post(form | ({"reason": "None."} if "reason" in form else {}))
    assert parse_qs(urlsplit(reply.headers.get("location", "")).query).get("note") == ["unchanged"], complaints(reply)
    assert fork.position == position


def opened_blank_it_would_erase_nothing(fork, taken):
    """Or else it edits, and must declare EDITS."""
    sample, kind = fork.sample, type(fork.sample.action)
    named = {one.id for one in sample.action.named}
    bare = {name: value for name, value in sample.input.items() if kind.model_fields[name].is_required()}
    bare |= {name: value for name, value in sample.input.items() if not bare and type(value) is int and value in named}
    with fork.application.ledger.state(fork.campaign) as state:
        if kind.CONFIRMED or sample.action.rolls(state) or kind.INTERRUPTS:
            return
        try:
            blank = kind.parse(bare)
        except Refused:
            return
        if is_admitted(state, blank, sample.actor):
            first = state.past(taken).before
            with trying(state, blank, sample.actor, EXTREMES[0], aftermath):
                again = [
                    c for c in state.changes() if c[:2] in first and not RECORDS[c.kind].TALLY and c.before and c.after
                ]
            erased = [
                (change.kind, field)
                for change in again
                for field, value in structs.asdict(change.before).items()
                if value and not getattr(change.after, field)
            ]
            assert not erased, f"{fork.name} edits, and its form does not show the current values."


def shape_of(address):
    parts = urlsplit(address)
    return re.sub(r"(?<=/)[0-9]+", "*", parts.path), "year" in parse_qs(parts.query)


def no_page_is_broken(fork, member, addresses, following):
    """Each address and, if `following` links, the first of every shape that can be reached from them."""
    waiting, shapes, broken = list(addresses), set(map(shape_of, addresses)), {}
    for address in waiting:
        try:
            reply = fork.client.get(address, headers=fork.cookie(member))
        except Exception as error:
            broken[address] = repr(error)
            continue
        broken |= {address: reply.status_code} if reply.status_code >= 500 else {}
        html = following and reply.headers.get("content-type", "").startswith("text/html")
        for link in map(unescape, re.findall(r'<a [^>]*href="([^"#]+)', reply.text if html else "")):
            if link.startswith(fork.root) and shape_of(link) not in shapes and "/do/" not in link:
                shapes.add(shape_of(link))
                waiting.append(link)
    assert broken == {}


def the_pages_that_follow_hold(fork, taken):
    (done,) = [each for each in fork.application.listed(fork.campaign, "actions", {"limit": 10**4}) if each.id == taken]
    concerned = {(one.kind, one.id) for one in fork.sample.action.named}
    concerned |= {(kind, ids[0]) for kind, ids in done.created.items()}
    links = {kind: path for subject in all_subjects().values() for kind, path in subject.links.items()}
    paths = [links[kind].format(id=id) for kind, id in dict(sorted(concerned)).items() if kind in links]
    desk = "/moderate" if fork.sample.actor.moderates else "/my-house"
    addresses = [fork.root + path for path in (f"{desk}?done={taken}", f"/actions/{taken}", *paths)]
    no_page_is_broken(fork, fork.sample.actor.member, addresses, bool(FULL))
    if FULL:
        with fork.application.ledger.state(fork.campaign) as state:
            turn = {"from_year": state.year, "carry_over": True}
        try:
            fork.application.act(fork.campaign, "advance", turn)
        except Refused:
            return
        no_page_is_broken(fork, JUDGE, addresses, True)


@pytest.mark.parametrize("name", NAMES)
def test_a_form_loses_no_work_and_breaks_no_page(server, name):
    assert name in samples(), ADD_ONE
    for sample in samples()[name][: 2 if FULL else 1]:
        fork = Fork(server, sample)
        form = fork.filled_in()
        if sample is not samples()[name][0] and repeats_the_current_values(sample, form):
            continue  # random play repeated what stood, which no form would send
        if not sample.action.INTERRUPTS:
            fork.application.ledger.act(fork.campaign, ELSEWHERE, HOST)
            fork.application.publish(fork.campaign)
        rival = fork.filled_in() if name in EDITING else None  # in another tab
        an_error_is_beside_its_field_and_the_input_is_kept(fork, form)
        one_from_long_ago_is_refused_and_kept(fork, form)
        taken = sent_twice_it_acts_once(fork, form)
        if rival:
            position, late = fork.position, fork.post(rival)
            assert fork.position == position and (late.status_code == 422 or "unchanged" in late.headers["location"])
            accept_any_offer(fork, taken)
            it_reopens_with_the_current_values(fork)
        else:
            opened_blank_it_would_erase_nothing(fork, taken)
        the_pages_that_follow_hold(fork, taken)
