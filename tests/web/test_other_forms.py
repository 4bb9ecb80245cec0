"""The sweep of test_every_form.py, for the forms that edit and are not made from an action."""

import re
import time
from typing import NamedTuple

import pytest

from application.schedule.clock import Schedule, set_clock
from tests.support.houses import ROOT, Houses
from tests.support.plain_forms import form_in, forms_in
from tests.support.village import CAMPAIGN


class Case(NamedTuple):
    page: str
    sent_to: str
    field: str
    # What stands, a mistake, an edit as it is typed and as it is then shown, and a rival's edit.
    values: tuple[str, str, str, str, str]
    # An edit of another field, made from a third tab.
    aside: dict[str, str]


CASES = [
    Case("/members", "/members/2", "name", ("Ana", "Ben", " Anna", "Anna", "Annie"), {"role": "spectator"}),
    Case("/members", "/members/4", "player", ("", "Cai", "ana", "Ana", "Ben"), {"name": "Kai"}),
    Case(
        "/clock",
        "/clock",
        "when",
        ("Sundays at 20:00", "soon", "mon 9pm", "Mondays at 21:00", "Fridays at 09:00"),
        {"carry_over": "true"},
    ),
    Case("/allowances", "/allowances/2", "megabytes", ("25", "3", "100", "100", "50"), {}),
    Case(
        "/tribes/1/edit",
        "/edit",
        "dynasty",
        ("Kiyat #1", "Nobody", "jadaran", "Jadaran #3", "Onggirat #2"),
        {"name": "Wolves"},
    ),
]


@pytest.fixture
def houses(application, client):
    houses = Houses(application, client)
    houses.enrol("Cai")
    set_clock(application, CAMPAIGN, Schedule(when="sun 8pm", zone="london"))
    houses.act("Mod", "found_tribe", name="Riders", dynasty="Kiyat", answers={"bow": "Horn."})
    return houses


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.page}:{case.field}")
def test_a_form_loses_no_work(houses, case):
    def form_on(reply):
        return next(f for f in forms_in(reply) if (f.action or "").endswith(case.sent_to) and case.field in f.controls)

    def opened():
        return form_on(houses.ask("Mod", "GET", ROOT + case.page))

    def send(form, edit):
        return houses.ask("Mod", "POST", first.action, data=form | edit, follow_redirects=False)

    stands, mistake, typed, shown, rivals = case.values
    first = opened()
    assert first[case.field] == stands
    assert send(first, {}).status_code == 303 and opened() == first

    refused = send(first, {case.field: mistake})
    again = form_on(refused)
    assert (refused.status_code, list(again.invalid), again[case.field]) == (422, [case.field], mistake)

    assert send(first, case.aside).status_code == 303
    assert send(again, {case.field: typed}).status_code == 303
    saved = opened()
    assert saved.typed == first.typed | case.aside | {case.field: shown}
    assert send(again, {case.field: typed}).status_code == 303 and opened() == saved

    late = send(first, {case.field: rivals})
    assert late.status_code == 422 and "since this form was opened" in late.text and opened() == saved
    assert send(form_on(late), {}).status_code == 303
    assert opened().typed == saved.typed | {case.field: rivals}


def test_a_refused_co_player_leaves_the_rest_of_the_form_unsaved(houses):
    form = {"name": "Kai", "role": "moderator", "player": "Ana"}
    assert houses.ask("Mod", "POST", f"{ROOT}/members/4", data=form).status_code == 422
    assert houses.application.accounts.member(CAMPAIGN, 4).name == "Cai"


def test_a_new_tribe_sent_twice_is_one_and_its_region_can_be_emptied(houses):
    form = form_in(houses.ask("Ana", "GET", f"{ROOT}/tribes/new?name=Hawks&dynasty=1&answers.bow=Yew"), "/tribes/new")
    assert [houses.ask("Ana", "POST", form.action, data=form).url.path for _ in range(2)] == [f"{ROOT}/tribes/2"] * 2
    houses.act("Mod", "generate_region", name="Onon")
    houses.act("Ana", "describe_tribe", tribe=2, region="Onon")
    form = form_in(houses.ask("Ana", "GET", f"{ROOT}/tribes/2/edit"), "/edit")
    houses.ask("Ana", "POST", form.action, data=form | {"region": ""})
    assert [(tribe["name"], tribe["region"]) for tribe in houses.get(None, "tribes")["items"]][1:] == [("Hawks", None)]


@pytest.mark.parametrize(
    ("page", "sent_to", "typed"),
    [
        ("/tokens", "", {}),
        ("/account", "/account/devices", {}),
        ("/members", "/invitations", {}),
        ("/members", "/members", {"name": "Dara"}),
        ("/members", "/members/2", {"issue": "link"}),
        ("/members", "/members/2", {"issue": "token"}),
    ],
)
def test_two_taps_make_one_secret_and_asking_afresh_makes_another(houses, page, sent_to, typed):
    accounts = houses.application.accounts

    def tap(shown, who="Mod"):
        form = next(f for f in forms_in(shown) if "_taps" in f and (f.action or "").endswith(sent_to))
        reply = houses.ask(who, "POST", ROOT + (sent_to or page), data=form | typed)
        return re.search(r'id="issued" readonly value="[^"]*(rg_[^"]+)"', reply.text)[1], reply

    def stored():
        ways_in = [accounts.credentials(CAMPAIGN, kind) for kind in ("token", "link")]
        return ways_in, accounts.invitations(CAMPAIGN), accounts.access_changes(CAMPAIGN, 100, 0)

    houses.enrol("Other", "moderator")
    shown = houses.ask("Mod", "GET", ROOT + page)
    (first, answered), once = tap(shown), stored()
    assert tap(shown)[0] == first and stored() == once
    assert accounts.find(first, "token") or accounts.find(first, "link") or accounts.invitation(first)
    assert len({first, tap(answered)[0], tap(shown, "Other")[0]}) == 3


def test_an_old_form_does_not_bring_back_a_revoked_token(houses, monkeypatch):
    accounts, form = houses.application.accounts, {"_taps": "old"}
    first = re.search(r"rg_[\w-]+", houses.ask("Ana", "POST", f"{ROOT}/tokens", data=form).text)[0]
    accounts.revoke(CAMPAIGN, accounts.find(first, "token").id)
    for moment in (time.time(), time.time() + 3_600):
        monkeypatch.setattr(time, "time", lambda now=moment: now)
        houses.ask("Ana", "POST", f"{ROOT}/tokens", data=form)
        assert accounts.find(first, "token") is None
