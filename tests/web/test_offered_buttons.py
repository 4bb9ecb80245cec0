"""Nothing is offered that is then refused for a reason that was already known, and nothing possible is withheld.

The campaigns are golden logs, cut short so that things are still under way. `OFFERED=all` tries every log.
"""

import os
import re
from collections import Counter
from contextlib import suppress
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest

from api.web import templating
from api.web.forms import input_from
from application.accounts import NewMember
from application.form_inputs import choices_for, references_of
from application.obstacles import refusals_of_form
from domain.core.actions import ACTIONS, Action, action_of
from domain.core.orders import ActionTaken, Order
from domain.core.refusals import NotKnown
from domain.year_undo.foresight import _reaches
from ledger import procedure
from ledger.head import Head, in_steps
from ledger.ledger import Receipt
from ledger.lines import read_entry
from tests.golden.corpus import LOGS, lines_of
from tests.support.admitting import ViewOf, is_admitted
from tests.support.browser import cookie_for
from tests.support.plain_forms import forms_in
from tests.support.village import AUNT, CAMPAIGN, HEIR, KHAN, WIFE, enrol, found_village

ROOT, JUDGE = f"/c/{CAMPAIGN}", 900
EVERY_LOG = [name for name in LOGS if "_2_" not in name]
SEARCH = os.environ.get("OFFERED")
CUTS = [("sealed_orders", 0.7), ("left_waiting", 1)]
if SEARCH:
    CUTS = [
        (log, share) for log in (EVERY_LOG if SEARCH == "all" else SEARCH.split(",")) for share in (0.4, 0.6, 0.8, 1)
    ]
PAGES_OF_A_SHAPE = 4 if SEARCH else 2
# These have no buttons of the game, and some are slow.
SKIPPED = re.compile(r"/(downloads|game|try|chronicle|reports|fairness|reigns|title_holders|relationship)|\.|outlook")


def steps_of(log):
    return list(in_steps(map(read_entry, lines_of(log))))


def order_in(step):
    first = step[0].event
    return (first.fact.order or first.sealed[0].fact) if isinstance(first.fact, ActionTaken) else None


def load(application, log, share):
    """The campaign as it stood after that share of its actions. This returns its busiest players."""
    steps = steps_of(log)
    starts = [number for number, step in enumerate(steps) if order_in(step)] + [len(steps)]
    steps = steps[: starts[round((len(starts) - 1) * share)]]
    application.ledger.key.create()
    application.ledger.store.append(CAMPAIGN, [entry for step in steps for entry in step])
    application.ledger.begin_epoch(CAMPAIGN, "A copy.")
    application.publish(CAMPAIGN)
    actors = [order.actor for order in map(order_in, steps) if order]
    busiest = Counter(actor.member for actor in actors if actor.role == "player")
    for id in {*range(1, 10), *busiest}:
        application.accounts.add(CAMPAIGN, NewMember(name=f"Member {id}"), id)
    application.accounts.add(CAMPAIGN, NewMember(name="Judge", role="moderator"), JUDGE)
    return [member for member, _ in busiest.most_common(2 if SEARCH else 1)]


def pages_for(client, headers):
    """A few pages of each shape, found by following links. The forms of single actions are not opened."""
    seen, shapes, waiting = set(), Counter(), [ROOT]
    while waiting:
        address = waiting.pop(0)
        path = urlsplit(address).path
        shape = re.sub(r"(?<=/)[0-9]+", "*", path) + ("?about" if "about=" in address else "")
        address = address if "about=" in address else path
        if address in seen or shapes[shape] == PAGES_OF_A_SHAPE or SKIPPED.search(path) or "/do/" in path:
            continue
        seen.add(address)
        shapes[shape] += 1
        reply = client.get(address, headers=headers)
        assert reply.status_code < 500, address
        if reply.status_code == 200 and reply.headers["content-type"].startswith("text/html"):
            yield reply
            waiting += [link for link in links_in(reply) if link.startswith(ROOT)]


def links_in(reply):
    return map(unescape, re.findall(r'<a [^>]*href="([^"#]+)', reply.text))


def buttons_in(reply):
    """Each address with its input: the lone buttons, and the links to forms that ask for no more than a reason."""
    for form in forms_in(reply):
        if (form.action or "").startswith(f"{ROOT}/do/") and not form.controls:
            yield form.action, dict(form)
    for link in map(urlsplit, links_in(reply)):
        if link.path.startswith(f"{ROOT}/do/"):
            kind, given = ACTIONS[link.path.rpartition("/")[2]], dict(parse_qsl(link.query))
            rest = kind.model_fields.keys() - Action.model_fields.keys() - input_from(kind, given).keys()
            # Any value but a record's id is only filled in, for the user to change.
            if rest <= {"reason", "luck"} and input_from(kind, given).keys() <= references_of(kind).keys():
                yield link.path, given | ({"reason": "Because."} if "reason" in rest else {})


@pytest.fixture
def press_all(application, client, monkeypatch):
    """Presses each button through its route. The ledger checks the action as usual, and then stores nothing."""

    def only_admit(campaign, action, actor, key=None, then=None):
        with application.ledger.state(campaign) as state:
            procedure.admit(state, action, Order(action.NAME, action.input(), actor))
            return Receipt(state.history[-1].id)

    def press(member):
        headers, pressed, refused = cookie_for(application, CAMPAIGN, member), set(), []
        with monkeypatch.context() as patch:
            patch.setattr(application.ledger, "act", only_admit)
            for page in pages_for(client, headers):
                for address, input in buttons_in(page):
                    key = (address, *sorted(pair for pair in input.items() if not pair[0].startswith("_")))
                    if key not in pressed:
                        pressed.add(key)
                        sent = input | {"_sure": "true"}
                        reply = client.post(address, data=sent, headers=headers, follow_redirects=False)
                        if reply.status_code >= 400:
                            said = re.findall(
                                r'(?:role="alert"|class="error")[^>]*>(.*?)</(?:div|p)>', reply.text, re.S
                            )
                            refused.append(f"{member} on {page.url.path}: {key}: {said}")
        assert not refused, "\n".join(refused)
        return pressed

    return press


@pytest.mark.parametrize(("log", "share"), CUTS)
def test_no_button_that_is_offered_is_refused(application, press_all, log, share):
    pressed = [press_all(member) for member in (*load(application, log, share), JUDGE)]
    assert SEARCH or all(len(buttons) >= 3 for buttons in pressed)


def test_an_archived_campaign_offers_no_play(application, client):
    for member in (*load(application, "left_waiting", 1), JUDGE):
        application.accounts.set(CAMPAIGN, "archived", True)
        pages = pages_for(client, cookie_for(application, CAMPAIGN, member))
        offered = {found for page in pages for found in re.findall(r'"/c/\w+/(?:do/|try/|(?=advance))(\w+)', page.text)}
        assert offered <= {"hide_text", "remove_picture"}


def actions_in(log, tried, most):
    """Each action and its order, with the state before it, until `tried` has counted enough of its kind."""
    head = Head()
    for step in steps_of(log):
        order = order_in(step)
        if order and head.position and order.name in ACTIONS and tried[order.name] < most:
            yield action_of(order), order, head.state
        head.replay(step)


@pytest.mark.parametrize("log", EVERY_LOG if SEARCH else ["random_play", "economy", "fair_wars", "sealed_orders"])
def test_an_action_that_was_taken_would_have_been_offered(log):
    tried = Counter()
    for action, order, state in actions_in(log, tried, most=4):
        if not action.FORMLESS and action.PERMISSION != "host" and is_admitted(state, action, order.actor):
            tried[order.name] += 1
            named = {field: id for field in references_of(type(action)) if (id := getattr(action, field))}
            members = (action.on_behalf_of,) if action.on_behalf_of else ()
            chosen = {field: value for field, value in action if value in choices_for(type(action), field, state.rules)}
            inputs = [{}, named, named | chosen, *({field: value} for field, value in (named | chosen).items())]
            assert not any(refusals_of_form(ViewOf(state), order.actor, type(action), inputs, members)), order
    assert SEARCH or tried


@pytest.mark.parametrize("log", EVERY_LOG if SEARCH else ["fair_wars", "years_taken_back"])
def test_an_action_that_a_page_tries_out_reaches_what_the_real_one_does(log):
    tried = Counter()
    for action, order, state in actions_in(log, tried, most=2):
        if action.PERMISSION == "player" and not action.QUEUED and is_admitted(state, action, order.actor):
            with suppress(NotKnown):
                assert reach(ViewOf(state), state, action, order) == reach(state, state, action, order), order
                tried[order.name] += 1
    assert SEARCH or tried


def reach(tried_in, state, action, order):
    """New records are left out, because their ids differ."""
    *_, whole = _reaches(tried_in, action, order.actor)
    return [{(kind, id) for kind, id in keys if id in state.tables.get(kind, ())} for keys in whole]


@pytest.fixture
def ana(application, client):
    """She plays Temujin and Börte."""
    member = enrol(found_village(application), "Ana", "player")[0]
    for character in (HEIR, WIFE):
        application.act(CAMPAIGN, "assign_character", {"character": character, "player": member})
    client.headers.update(cookie_for(application, CAMPAIGN, member))
    return application.accounts.actor(CAMPAIGN, member)


def test_a_captive_loses_their_buttons_and_the_list_of_actions_says_why(application, client, ana):
    page = f"{ROOT}/characters/{HEIR}"
    application.act(CAMPAIGN, "grant_money", {"character": HEIR, "amount": 10, "reason": "A purse."})
    assert "/do/transfer" in client.get(page).text
    application.act(CAMPAIGN, "take_captive", {"captive": HEIR, "captor": AUNT, "reason": "An ambush."})
    assert "/do/transfer" not in client.get(page).text
    offered, _, impossible = client.get(f"{ROOT}/do?about=character&id={HEIR}").text.partition("Not possible now")
    assert "/do/attempt_escape" in offered and "Temujin is a captive and cannot act." in impossible
    assert "/do/accept_betrothal" not in offered and "No such offer is waiting for you." in impossible


def test_a_reason_is_not_about_a_record_that_the_player_never_named(application, client, ana):
    application.act(CAMPAIGN, "challenge", {"challenger": HEIR, "opponent": KHAN}, ana)
    application.act(CAMPAIGN, "stop_duel", {"duel": 1}, ana)
    impossible = client.get(f"{ROOT}/do?about=character&id={AUNT}").text.partition("Not possible now")[2]
    assert "That duel is over." not in impossible and "You have no duel that" in impossible
    assert "Write a biography" in impossible and "Give either a character or a house." not in impossible


def test_land_that_nobody_holds_by_a_grant_offers_no_change_to_one(application, client, ana):
    land = application.act(CAMPAIGN, "create_territory", {"name": "Far Pasture", "holder": HEIR})
    (id,) = application.outcome(CAMPAIGN, land).created["territory"]
    offered, _, impossible = client.get(f"{ROOT}/do?about=territory&id={id}").text.partition("Not possible now")
    assert "/do/grant_land" in offered and "Nobody holds Far Pasture by a grant." in impossible
    assert not [name for name in ("revoke_grant", "renounce_grant", "change_terms") if f"/do/{name}" in offered]


def test_a_long_list_of_choices_leaves_out_those_that_would_be_refused(application, client, ana):
    kin = [
        {"ref": f"{born}", "name": f"Born {born}", "sex": "M", "born": born, "player": ana.member}
        for born in range(1170, 1200)
    ]
    application.act(CAMPAIGN, "import_roster", {"people": kin})
    suitors = re.search(r'name="suitor".*?</select>', client.get(f"{ROOT}/my-house").text, re.S)[0]
    assert "Born 1170" in suitors and "Born 1199" not in suitors


def test_a_limit_that_is_reached_is_told_in_place_of_the_link(application, client, ana):
    application.act(CAMPAIGN, "hand_over_house", {"dynasty": "Kiyat", "player": ana.member, "reason": "Asked."})
    for number in range(20):
        assert "/do/rename_dynasty" in client.get(f"{ROOT}/dynasties/1").text or number < 19
        application.act(CAMPAIGN, "rename_dynasty", {"dynasty": 1, "name": f"Kiyat {number}"}, ana)
    page = client.get(f"{ROOT}/dynasties/1").text
    assert "/do/rename_dynasty" not in page and "at most 20 new names for houses" in page


def test_players_share_a_page_only_if_they_are_offered_the_same(application, client, ana, monkeypatch):
    bo, cy = (enrol(application, name, "player")[0] for name in ("Bo", "Cy"))
    application.act(CAMPAIGN, "assign_character", {"character": KHAN, "player": bo})
    for character in (HEIR, KHAN):
        application.act(CAMPAIGN, "grant_money", {"character": character, "amount": 10, "reason": "A purse."})
    cookies = [cookie_for(application, CAMPAIGN, member) for member in (ana.member, bo, cy)]
    made, render = [], templating.render
    monkeypatch.setattr(templating, "render", lambda *given, **more: made.append(given) or render(*given, **more))

    def offered():
        return ["/do/transfer" in client.get(f"{ROOT}/treasuries", headers=cookie).text for cookie in cookies]

    assert offered() == [True, True, False] and len(made) == 2
    offered()
    made.clear()
    application.act(CAMPAIGN, "roll", {"expression": "1d6"})
    assert offered() == [True, True, False] and made == []
