"""An outsider cannot tell apart two campaigns that differ only in what is sealed."""

from contextlib import ExitStack, closing
from itertools import islice
from random import Random

import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from api.web import kept_pages
from application import audits
from domain.core.actions import offered_actions
from domain.core.actors import Audience
from domain.core.refusals import Refused
from projections.reading.listings import all_listings
from projections.reading.reader import Reader
from projections.reading.results import Tracker
from tests.support import prying
from tests.support.host import Host
from tests.support.improviser import Improviser
from tests.support.twins import CHILD, HUSH, MEMBERS, SURVIVOR, SUSPECTS, VICTIM, WRONGED, Twin, found_common_past
from tests.support.village import CAMPAIGN

HEADERS = ("content-type", "content-disposition", "location")


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    home = tmp_path_factory.mktemp("twins") / "past"
    return home, found_common_past(home)


@pytest.fixture
def twins(past, tmp_path):
    with ExitStack() as stack:
        yield lambda *seeds: [stack.enter_context(closing(Twin(past[0], tmp_path / str(n), n))) for n in seeds]


class Shadowed(TestClient):
    """A moderator who may see every secret asks for each page just before, so the caches are warm with theirs."""

    insider = None

    def get(self, url, **options):
        if self.insider and url.startswith("/c/") and not options:
            super().get(url, headers=self.insider)
        return super().get(url, **options)


def by_route(twin, headers, insider=None):
    with Shadowed(create_app(twin.application), headers=headers, follow_redirects=False) as client:
        client.insider = insider
        for reply in prying.walk(client, twin.telling):
            assert reply.status_code < 500 and reply.status_code != 429, reply.url
            yield str(reply.url), (reply.status_code, *map(reply.headers.get, HEADERS)), reply.content


def by_list(twin, viewer):
    actor = twin.application.accounts.actor(CAMPAIGN, list(MEMBERS).index(viewer) + 1)
    for name, query in prying.list_queries(twin.telling):
        yield (name, query), (), prying.listed(twin.application, name, query, actor)


def by_export(twin):
    for format in prying.FORMATS:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("REGNAL_HOME", str(twin.home))
            file = twin.home / f"export.{format}"
            Host(twin.home)("export", CAMPAIGN, "--format", format, "--public", "-o", file)
        yield format, (), file.read_bytes()


def leaks(pair, ask):
    """Each question whose answers differ, or give away sealed words or the blind draw's secret, which both share."""
    digests = [prying.digests_of(twin.application) for twin in pair]
    blind_secret = pair[0].application.listed(CAMPAIGN, "draws", {"number": 3})[0].secret.encode()
    for answers in zip(*map(ask, pair), strict=True):
        one, other = (
            (head, prying.masked(body, known)) for (_, head, body), known in zip(answers, digests, strict=True)
        )
        if one != other or HUSH.encode() in one[1] or blind_secret in one[1]:
            yield answers[0][0]


@pytest.mark.parametrize(("viewer", "seeds"), [(None, (0, 1)), ("Wronged", (4, 8))])
def test_every_route_gives_an_outsider_the_same_bytes(past, twins, viewer, seeds):
    """The outsiders are the one with the least rights, and the one with the most."""
    pair = twins(*seeds)
    assert not pair[0].application.listed(CAMPAIGN, "characters", {"id": VICTIM})[0].alive
    assert (
        list(
            leaks(pair, lambda twin: by_route(twin, past[1].get(viewer), past[1]["Judge"] if twin is pair[0] else None))
        )
        == []
    )


def test_the_walk_reaches_the_pages_of_claims_and_successions(twins, monkeypatch):
    """Otherwise they would be the same in both campaigns only because they are missing or empty."""
    expected = {
        "/titles/1": "Son of Temujin.",
        "/titles/2": "Held it, and was deposed in 1200.",
        f"/characters/{CHILD}": "First in line.",
        "/title_holders/5": "Yesugei died.",
    }
    ends = ("/titles/{id:number}", "/characters/{id:number}", "/title_holders/{id:number}")
    routes = [route for route in prying.routes() if route.path.endswith(ends)]
    monkeypatch.setattr(prying, "routes", lambda: routes)
    pages = {url.partition(f"/c/{CAMPAIGN}")[2]: page.decode() for url, _, page in by_route(*twins(0), None)}
    assert [path for path, words in expected.items() if words not in pages.get(path, "")] == []


def test_a_sealed_part_among_the_notifications_would_be_found(twins, monkeypatch):
    def by_notifications(twin):
        yield "notifications", (), TestClient(create_app(twin.application)).get(path).content

    path, (twin,) = f"/api/v1/campaigns/{CAMPAIGN}/notifications", twins(0)
    assert list(leaks([twin, twin], by_notifications)) == []
    monkeypatch.setattr("ledger.public_log.public_line", lambda line: line)
    assert list(leaks([twin, twin], by_notifications)) == ["notifications"]


@pytest.mark.parametrize(("viewer", "seeds"), [("Bystander", (2, 3)), ("Wronged", (5, 6))])
def test_every_filter_of_every_list_gives_an_outsider_the_same_bytes(twins, viewer, seeds):
    assert list(leaks(twins(*seeds), lambda twin: by_list(twin, viewer))) == []


def test_every_public_export_is_the_same_whoever_plotted_and_however(twins):
    first, *others = twins(*range(10, 14))
    assert [leak for other in others for leak in leaks((first, other), by_export)] == []


def whatever_is_tried(pair, seed):
    """What two outsiders are told when they try every kind of action, with the same input in both campaigns."""
    random, outsiders = Random(seed), [list(MEMBERS).index(name) + 1 for name in ("Wronged", "Bystander")]
    # A ruling on a roll plays the secrets again, and shows what they then do: see test_replayed_secrets.py.
    kinds = [kind for kind in offered_actions() if kind.subject() not in ("disputes", "year_undo")]
    for kind in random.sample(kinds * 3, len(kinds) * 3):
        with pair[0].application.ledger.state(CAMPAIGN) as state:
            if kind.subject() == "campaign" and kind.NAME != "advance":
                continue
            input = Improviser(random, state, outsiders).input_for(kind)
        member, answers = outsiders[kind.PERMISSION == "player" and random.random() < 0.3], []
        for twin in pair:
            try:
                answers.append(
                    twin.application.act(
                        CAMPAIGN, kind.NAME, input, twin.application.accounts.actor(CAMPAIGN, member)
                    ).action
                )
            except Refused as refusal:
                answers.append(f"{refusal.code}: {refusal}")
        yield (kind.NAME, input), *answers


def test_no_action_tells_an_outsider_anything_of_the_secrets(twins):
    pair = twins(20, 21)
    tried = list(whatever_is_tried(pair, seed=0))
    assert [each for each in tried if each[1] != each[2]] == []
    assert len({name for (name, _), answer, _ in tried if isinstance(answer, int)}) > 50
    assert list(leaks(pair, lambda twin: islice(by_list(twin, "Wronged"), len(all_listings())))) == []


def test_the_twins_do_differ_to_a_moderator_with_no_stake(twins):
    first = len(all_listings()) + len(prying.PAIRS)
    differing = {name for name, _ in leaks(twins(0, 1), lambda twin: islice(by_list(twin, "Judge"), first))}
    assert differing >= {
        "plots",
        "rolls",
        "actions",
        "chronicle",
        "paternities",
        "blind_rolls",
        "draws",
        "relationship",
    }


def test_the_walk_fails_when_the_readers_filter_is_bypassed(twins, monkeypatch):
    pair, sees = twins(0, 1), Reader.sees

    def unfiltered(reader, table, *args, **options):
        return [condition for condition in sees(reader, table, *args, **options) if "audience" not in str(condition)]

    monkeypatch.setattr(Reader, "sees", unfiltered)
    assert next(leaks(pair, lambda twin: by_route(twin, None)), None)


def test_the_walk_fails_when_an_involved_moderator_is_trusted(past, twins, monkeypatch):
    pair = twins(4, 8)
    monkeypatch.setattr(Audience, "judged_by", lambda audience, actor: actor.moderates)
    assert next(leaks(pair, lambda twin: by_route(twin, past[1]["Wronged"])), None)


def test_the_walk_fails_when_the_cache_forgets_who_asked(past, twins, monkeypatch):
    pair = twins(0, 1)
    monkeypatch.setattr(kept_pages, "page_key", lambda scope, viewer: (scope["path"], scope["query_string"]))
    monkeypatch.setattr(Tracker, "_whom", lambda tracker, flags: None)
    assert next(leaks(pair, lambda twin: by_route(twin, None, past[1]["Judge"])), None)


def test_the_walk_fails_when_the_log_keeps_its_sealed_parts(twins, monkeypatch):
    pair = twins(0, 1)
    monkeypatch.setattr(audits, "public_line", lambda line: line)
    assert "log" in leaks(pair, by_export)


def test_tables_contests_and_land_between_the_plotters_and_their_target_tell_an_outsider_nothing(twins):
    pair = twins(0, 1)
    for application in (twin.application for twin in pair):
        suspect, wronged = (application.accounts.actor(CAMPAIGN, id) for id in (SUSPECTS[0], WRONGED))
        for name, input in (
            ("hold_contest", {"contest": "Wrestling", "challenger": SUSPECTS[0], "opponent": SURVIVOR}),
            ("roll_named_table", {"table": "Wager", "character": SUSPECTS[0], "target_character": SURVIVOR}),
        ):
            application.act(CAMPAIGN, name, input, suspect)
        for offer in (1, 2):
            application.act(CAMPAIGN, "accept_offer", {"offer": offer}, wronged)
        application.act(CAMPAIGN, "take_on_land", {"territory": 1}, wronged)
        application.act(CAMPAIGN, "roll_for_group", {"table": "Wounds", "characters": list(SUSPECTS)})
        assert len(application.listed(CAMPAIGN, "contests", {})) == 1
    assert list(leaks(pair, lambda twin: islice(by_list(twin, "Wronged"), len(all_listings())))) == []
