"""Every route and page, as every role. A new route that changes anything is for moderators until it is listed here."""

import re
from collections import defaultdict

import pytest
from fastapi.testclient import TestClient

from api import routing
from api.app import all_routers, create_app
from cli.demo.staging import Stage
from domain.core.actions import ACTIONS, offered_actions
from domain.core.draws import draws_of
from domain.core.years import month_of
from ledger.fair_dice import secret_for
from projections.reading.listings import all_listings
from tests.support.browser import cookie_for
from tests.support.village import enrol

API, SITE = routing.CAMPAIGN, "/c/{campaign}"
ROUTES = [route for router in all_routers() for route in router.routes]
RANKS = ("stranger", "spectator", "player", "moderator")
DENIED = {401, 403}
ONE_FOR_EACH_ROLE = ("roll", "advance", "begin_epoch")

OPEN_CHANGES = {
    **dict.fromkeys((f"{API}/characters/{{id}}/portrait", f"{API}/dynasties/{{id}}/arms"), "player"),
    **{f"{SITE}/{kind}/{{id}}/lore": "player" for kind in ("characters", "dynasties")},
    f"{SITE}/sign-out": "stranger",
    f"{SITE}/audit": "stranger",
    f"{SITE}/tokens": "spectator",
    # It answers 404 for any token that is not the visitor's own.
    f"{SITE}/tokens/{{id}}/revoke": "stranger",
    **{f"{root}/dynasties/{{id}}/outlook": "spectator" for root in (API, SITE)},
    **{f"{SITE}/tribes/{page}": "player" for page in ("new", "{id}/edit")},
    **{f"{SITE}/heroes/{{id}}/{page}": "player" for page in ("set-out", "shop")},
    f"{SITE}/join": "stranger",
    f"{API}/applications": "stranger",
    **dict.fromkeys((f"{SITE}/account/devices", f"{API}/devices", f"{API}/notices/read"), "spectator"),
    **dict.fromkeys((f"{SITE}/account/discord", f"{API}/discord/link"), "spectator"),
    # Each of these then asks whose house, application or co-player it is: tests/members holds them to that.
    **{f"{root}/applications/{{id}}/{{decision}}": "spectator" for root in (API, SITE)},
    **{f"{root}/dynasties/{{id}}/give-up": "party" for root in (API, SITE)},
    **dict.fromkeys((f"{SITE}/account/co-players/{{id}}/end", f"{API}/members/{{id}}/co-playing"), "party"),
}
CLOSED_READS = {
    f"{SITE}/hiding": "moderator",
    **{f"{SITE}/{kind}/{{id}}/lore": "player" for kind in ("characters", "dynasties")},
    **dict.fromkeys((f"{SITE}/discord", f"{API}/discord/ties"), "moderator"),
    **dict.fromkeys((f"{API}/tokens", f"{API}/webhook"), "moderator"),
    **{f"{API}/{name}": "moderator" for name in ("attendance", "applications", "invitations")},
    **dict.fromkeys((f"{API}/notices", f"{SITE}/notices", f"{SITE}/account"), "spectator"),
    **{f"{SITE}/{page}": "moderator" for page in ("members", "moderate", "advance", "import")},
    **{f"{SITE}/{page}": "moderator" for page in ("secrets", "queue", "clock", "webhook", "beacon")},
    **{f"{SITE}/{page}": "player" for page in ("do", "my-house", "plots")},
}


def routes():
    """Each method and path under a campaign, with the least role that may use it."""
    for route in ROUTES:
        (method,), path = route.methods, route.path_format
        if path.endswith(("/actions/{name}", "/do/{name}")):
            yield from ((method, path.replace("{name}", name), ACTIONS[name].PERMISSION) for name in ONE_FOR_EACH_ROLE)
        elif path.endswith("/try/{name}"):
            yield method, path.replace("{name}", "set_rules"), "moderator"
        elif path.startswith(f"{API}/{{name}}"):
            yield from ((method, path.replace("{name}", name), "stranger") for name in all_listings())
        elif "{campaign}" in path:
            yield method, path, CLOSED_READS.get(path) if method == "GET" else OPEN_CHANGES.get(path, "moderator")


@pytest.fixture
def walk(demo):
    """Gives the status of a request. Afterwards, no reply may have held the dice key or a secret yet to be spent."""
    demo.found("other", {"year": 1})
    # No moderator may take a backup while sealed orders wait, so open them.
    with demo.ledger.state("demo") as state:
        now = {"from_year": state.year, "from_month": month_of(state)}
    Stage(demo).act("next_month", **now)
    demo.publish("demo")
    members = {role: enrol(demo, f"A {role}", role, "demo") for role in RANKS[1:]}
    members["revoked"] = enrol(demo, "Revoked", "moderator", "demo")
    callers = {role: token | cookie_for(demo, "demo", id) for role, (id, token) in members.items()} | {"stranger": {}}
    demo.accounts.change("demo", members["revoked"][0], revoked=True)
    # Member 1 there, as the demo's moderator is here, and showing her session under this campaign's name.
    id, token = enrol(demo, "Foreign", "moderator", "other")
    callers["foreign"] = token | {"Cookie": cookie_for(demo, "other", id)["Cookie"].replace("other", "demo", 1)}

    with TestClient(create_app(demo), follow_redirects=False) as client:

        def ask(who, method, path):
            path = path.format_map(defaultdict(lambda: 2, campaign="demo", year=1200, format="csv"))
            signing_out = path.endswith("/sign-out") and who in RANKS[1:]
            headers = cookie_for(demo, "demo", members[who][0]) if signing_out else callers[who]
            reply = client.request(method, path, headers=headers)
            shown.update(re.findall("[0-9a-f]{64}", f"{reply.headers} {reply.text}"))
            return reply.status_code

        shown = set()
        yield ask
    with demo.ledger.state("demo") as state:
        key, draws = demo.ledger.key.read(), draws_of(state)
    assert not shown & {key.hex(), *(secret_for(key, "demo", draws.epoch, draws.next + n).hex() for n in range(3))}


def test_each_route_admits_its_roles_and_no_outsider(walk, demo):
    wrong, everything = [], list(routes())
    assert {*OPEN_CHANGES, *CLOSED_READS} <= {path for _, path, _ in everything}

    def expect(holds, *case):
        wrong.extend([] if holds else [case])

    for method, path, least in everything:
        before, status = demo.ledger.store.tip("demo"), {}
        for who in ("foreign", "revoked", *RANKS):
            status[who] = walk(who, method, path)
            rank = RANKS.index(who) if who in RANKS else 0
            if least == "party":
                expect(demo.ledger.store.tip("demo") == before and (rank or status[who] in DENIED), who, method, path)
            elif least == "host" or (least and rank < RANKS.index(least)):
                expect(
                    status[who] in DENIED and demo.ledger.store.tip("demo") == before, who, method, path, status[who]
                )
            elif least and who in RANKS and (method == "GET" or who == "moderator"):  # a player may still not own it
                expect(status[who] not in DENIED, who, method, path, status[who])
        expect(max(status.values()) < 500 and status["moderator"] != 401, method, path, status)
        for outsider in ("foreign", "revoked"):
            expect(status[outsider] in (status["stranger"], *DENIED), outsider, method, path, status)
    assert not wrong, "\n".join(map(str, wrong))


def test_each_action_is_closed_to_the_role_below_its_own_and_open_to_its_own(walk):
    for action in offered_actions():
        below, own, path = RANKS[RANKS.index(action.PERMISSION) - 1], action.PERMISSION, f"{API}/actions/{action.NAME}"
        assert walk(below, "POST", path) == 403, action.NAME
        assert walk(own, "POST", path) in (200, 422), action.NAME
        assert walk(own, "GET", f"{SITE}/do/{action.NAME}") in (200, 404), action.NAME


def test_no_route_shows_a_private_campaign_to_an_outsider(walk, demo):
    demo.accounts.set("demo", "private", True)
    reached = [
        (who, method, path, status)
        for method, path, _ in routes()
        for who in ("stranger", "foreign", "revoked")
        if (status := walk(who, method, path)) not in (401, 404)
    ]
    assert reached == []


def test_outside_any_campaign_no_moderator_changes_anything(walk, demo):
    routes = [(*route.methods, route.path_format) for route in ROUTES if "{campaign}" not in route.path]
    for method, path in routes:
        for who in ("stranger", "moderator"):
            assert walk(who, method, path) in ((200, 403, 404) if method == "GET" else (403, 404)), (method, path)
    assert demo.campaigns() == ["demo", "other"]
