"""Whatever happens, a server that keeps its pages sends the same bytes as another process that keeps nothing."""

import os
import re
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from multiprocessing import get_context
from random import Random

import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from api.web.sessions import Visitors
from application.accounts import NewMember
from application.members.membership import MemberChange, change_member
from application.schedule.clock import Schedule, remove_clock, set_clock
from domain.core.actions import offered_actions
from domain.core.actors import HOST
from domain.core.refusals import Refused, require
from domain.dynasty.people import Character
from projections.reading.listings import all_listings
from projections.writing.changes import Changes
from tests.support import prying
from tests.support.browser import cookie_for
from tests.support.improviser import Improviser, kinds_needed
from tests.support.twins import MEMBERS, Twin, court_in, found_common_past
from tests.support.village import CAMPAIGN

STEPS = int(os.environ.get("KEPT_PAGES", 18))
SITE = f"/c/{CAMPAIGN}"
BUSIEST = ("", "/my-house", "/dynasties/{}", "/characters/{}", "/chronicle", "/notices")
# These are never kept, and are slow.
NOT_KEPT = re.compile("audit|backup|downloads/|outlook|/log$|pictures")
PLAYERS = range(3, 7)


class Server:
    def __init__(self, application):
        self.application, self.app = application, create_app(application)
        self.client = TestClient(self.app, follow_redirects=False)

    def get(self, path, headers):
        self.client.cookies.clear()
        reply = self.client.get(path, headers=headers)
        assert reply.status_code < 500, path
        return reply.status_code, reply.text

    def get_fresh(self, path, headers):
        self.application.readers.memories.clear()
        self.app.state.visitors = Visitors()
        return self.get(path, headers)

    def change(self, what, seed):
        """Whether anything was done."""
        random = Random(seed)
        for _ in range(40):
            with suppress(Refused):
                CHANGES[what](self.application, random)
                return True
        return False


def anyone(application, random):
    with application.ledger.state(CAMPAIGN) as state:
        return random.choice([person for person in state[Character] if person.alive] or list(state[Character]))


def improvised(application, random, *names):
    with application.ledger.state(CAMPAIGN) as state:
        usual = [kind for kind in offered_actions() if kind.subject() not in ("campaign", "game_file")]
        kinds = [kind for kind in offered_actions() if kind.NAME in names] or usual
        kind = random.choice(kinds)
        require(
            all(state.tables[needed] for needed in kinds_needed(kind)), "nothing", "It needs what there is none of."
        )
        input = Improviser(random, state, list(range(1, 7))).input_for(kind)
    member = application.accounts.actor(CAMPAIGN, random.choice(PLAYERS))
    application.act(CAMPAIGN, kind.NAME, input, member if member and random.random() < 0.5 else HOST)


def everyday(application, random):
    one, other = anyone(application, random), anyone(application, random)
    action, input = random.choice(
        [
            ("grant_money", {"character": one.id, "amount": 50, "reason": "A prize"}),
            ("transfer", {"payer": one.id, "payee": other.id, "amount": 1}),
            ("add_history", {"character": one.id, "text": "A hard winter."}),
            ("rename", {"character": one.id, "name": random.choice([other.name, "Batu"])}),
            ("roll", {"expression": "d20", "character": one.id}),
        ]
    )
    application.act(CAMPAIGN, action, input)


def correction(application, random):
    latest = application.listed(CAMPAIGN, "actions", {"descending": True, "limit": 8})
    application.act(CAMPAIGN, "reverse_action", {"action": random.choice(latest).id, "reason": "A mistake"})


def hiding(application, random):
    application.act(CAMPAIGN, "hide_text", {"text": anyone(application, random).name, "reason": "It is a real name."})


def hand_over(application, random):
    handed = {"dynasty": random.randint(1, 4), "player": random.choice(PLAYERS), "reason": "By agreement"}
    application.act(CAMPAIGN, "hand_over_house", handed)


def revocation(application, random):
    change = random.choice([{"revoked": True}, {"role": "spectator"}, {"role": "moderator"}])
    change_member(application, CAMPAIGN, HOST, random.choice(PLAYERS), MemberChange(**change))


def setting(application, random):
    accounts, member = application.accounts, random.choice(PLAYERS)
    random.choice(
        [
            lambda: accounts.set(CAMPAIGN, "private", not application.is_private(CAMPAIGN)),
            lambda: accounts.rename(CAMPAIGN, member, f"Member {random.randint(1, 999)}"),
            lambda: accounts.mark_read(CAMPAIGN, member, application.projector.position(CAMPAIGN)),
            lambda: set_clock(application, CAMPAIGN, Schedule(when="every day at 20:00", zone="UTC")),
            lambda: remove_clock(application, CAMPAIGN),
        ]
    )()


def turn(application, random):
    year = application.projector.live(CAMPAIGN).year
    application.act(CAMPAIGN, "advance", {"from_year": year, "carry_over": True})


def secret(application, random):
    improvised(application, random, "file_plot", "roll_blind", "name_true_father", "unseal_plot", "withdraw_plot")


RARE = (correction, hiding, hand_over, revocation, turn)
CHANGES = {change.__name__: change for change in (improvised, everyday, secret, setting, *RARE)}
ROUND = [*["improvised"] * 5, *["everyday"] * 4, *["secret", "setting"] * 2, *(change.__name__ for change in RARE)]

other_server = None


def start_the_other_server(home):
    global other_server
    other_server = Server(court_in(home))


def in_the_other_process(method, *arguments):
    return getattr(other_server, method)(*arguments)


def addresses(random):
    """One for each page and list, with some id in its path."""
    pages = [
        route.path for route in prying.routes() if route.path.startswith("/c/") and not NOT_KEPT.search(route.path)
    ]
    values = {"campaign": CAMPAIGN, "year": 1201, "name": "transfer"}
    found = [re.sub(r"{(\w+)[:\w]*}", lambda m: str(values.get(m[1]) or random.randint(1, 3)), path) for path in pages]
    return found + [f"/api/v1/campaigns/{CAMPAIGN}/{name}" for name in all_listings()]


def differences(server, other, audiences, random, steps):
    """Each step warms some pages here, changes something in either process, and compares those pages."""
    changes, waiting = [what for _ in range(steps) for what in random.sample(ROUND, len(ROUND))][:steps], []
    for what in changes:
        waiting = waiting or random.sample(every := addresses(random), len(every))
        paths = [SITE + path.format(random.randint(1, 4)) for path in random.sample(BUSIEST, 3)]
        paths += [waiting.pop() for _ in range(min(4, len(waiting)))]
        paths += [f"{random.choice(paths)}?year=1200"]
        visits = [(path, who) for path in paths for who in random.sample(list(audiences), 1 + (path in paths[:3]))]
        for path, who in visits:
            server.get(path, audiences[who])
        seed = random.random()
        if random.random() < 0.3:
            server.change(what, seed)
        else:
            other("change", what, seed)
        for path, who in visits:
            if path.startswith((f"{SITE}/my-house", f"{SITE}/notices")):  # showing these marks their news as read
                server.get(path, audiences[who])
            if server.get(path, audiences[who]) != other("get_fresh", path, audiences[who]):
                yield what, path, who


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    home = tmp_path_factory.mktemp("kept") / "past"
    return home, found_common_past(home)


@pytest.fixture
def twin(past, tmp_path):
    with closing(Twin(past[0], tmp_path / "twin", 0)) as twin:
        yield twin


def test_every_kept_page_equals_a_fresh_one_for_every_audience(past, twin):
    accounts = twin.application.accounts
    partner = accounts.add(CAMPAIGN, NewMember(name="Partner")).id
    accounts.set_co_player(CAMPAIGN, partner, list(MEMBERS).index("A") + 1, None)
    audiences = past[1] | {"a stranger": {}, "Partner": cookie_for(twin.application, CAMPAIGN, partner)}
    with ProcessPoolExecutor(1, get_context("spawn"), start_the_other_server, (twin.home,)) as process:

        def other(*call):
            return process.submit(in_the_other_process, *call).result()

        random = Random(os.environ.get("DICE", ""))
        assert list(differences(Server(twin.application), other, audiences, random, STEPS)) == []
    done = {action.name for action in twin.application.listed(CAMPAIGN, "actions", {"limit": 10_000})}
    assert done >= {"reverse_action", "hide_text", "hand_over_house"} and len(done) > 15


def test_the_comparison_fails_if_a_writer_does_not_list_what_it_changed(past, twin, monkeypatch):
    monkeypatch.setattr(Changes, "of_rows", lambda changes, table, rows: None)
    monkeypatch.setattr(f"{__name__}.ROUND", ["everyday"])
    with closing(court_in(twin.home)) as application:
        other = Server(application)
        found = differences(
            Server(twin.application), lambda method, *given: getattr(other, method)(*given), past[1], Random(1), 40
        )
        assert next(found, None)
