"""A module that is off leaves nothing behind on any page."""

import re
from html import unescape

import pytest

from domain.campaign.game import HouseRules
from domain.core.actions import offered_actions
from domain.realm.treasury import balance
from tests.support.browser import cookie_for
from tests.support.expedition import SKILLS
from tests.support.game import Game, refused
from tests.support.village import enrol

STEPPE = re.compile(
    r"\b(steppe|khans?|tribes?|dynast\w+|houses?(?! rules?)|assassin\w*|plots?|duel\w*|territor\w+|treasur\w+|marr\w+"
    r"|heirs?|births?|old age|succession|captives?|almanac|roster|tax|melee \d|survival of|regents?|advance)\b",
    re.IGNORECASE,
)


def every_page(client, root, headers):
    seen, waiting = set(), [root]
    while waiting:
        address = waiting.pop()
        if (shape := re.sub(r"(?<=/)[0-9]+|\?.*", "", address)) not in seen and address.startswith(root):
            seen.add(shape)
            reply = client.get(address, headers=headers)
            assert reply.status_code == 200, address
            if reply.headers["content-type"].startswith("text/html"):
                yield address, unescape(re.sub("<[^>]*>", " ", reply.text))
                waiting += map(unescape, re.findall(r'<a [^>]*href="([^"#]+)', reply.text))


def test_a_violet_flower_campaign_has_no_word_page_or_action_of_the_steppe(regnal, application, client):
    regnal("new", "quest", "--year", 1, "--game", "violet-flower")
    moderator, player = (
        enrol(application, "Ana", "moderator", "quest")[0],
        enrol(application, "Bo", "player", "quest")[0],
    )
    application.act("quest", "roll_hero", {"name": "Itzel", "player": player})
    application.act("quest", "choose_hero_skills", {"hero": 1, **SKILLS})
    application.act("quest", "set_out", {"hero": 1})
    application.act("quest", "begin_encounter", {"name": "The ford", "heroes": [1]})
    application.act("quest", "dispute_roll", {"roll": 1, "reason": "Too low"})

    found, pages = {}, 0
    for member in (moderator, player):
        for address, text in every_page(client, "/c/quest", cookie_for(application, "quest", member)):
            pages += 1
            # The one page that must name what is off, so that it can be switched on.
            if (words := {match[0] for match in STEPPE.finditer(text)}) and not address.endswith("/modules"):
                found[address] = words
    assert pages > 80 and found == {}
    for path in ("almanac", "dynasties", "territories", "duels", "tribes", "shop", "do/transfer", "game/life"):
        assert client.get(f"/c/quest/{path}", headers=cookie_for(application, "quest", moderator)).status_code == 404, (
            path
        )
    assert "switch on the rule years" in regnal.run("act", "quest", "advance", '{"from_year": 1}').err


@pytest.mark.parametrize("module", HouseRules.MODULES, ids=lambda module: module.name)
def test_a_module_that_is_off_offers_none_of_its_actions(module):
    rules = HouseRules(**{module.name: False})
    own = [kind for kind in offered_actions() if kind.subject() in module.subjects or kind.NAME == "advance"]

    assert [kind.NAME for kind in own if kind.offered(rules)] == ([] if module.name == "years" else ["advance"])


def test_a_module_that_is_off_has_no_phase_and_comes_back_as_it_was():
    game, off = Game(), dict.fromkeys(("realm", "intrigue", "duels", "world"), False)
    lord = game.person("Lord")
    game.act("declare_state", name="The Khanate")
    game.act("create_territory", name="Onon", holder=lord, yearly_yield=100)
    with refused("module_needed"):
        game.act("set_rules", rules={"realm": False})

    game.act("set_rules", rules=off)
    game.advance()
    with refused("game_off"):
        game.act("grant_money", character=lord, amount=5, reason="A gift")
    assert balance(game.state, lord) == 0

    game.act("set_rules", rules={"realm": True})
    game.advance()
    assert balance(game.state, lord) == 100


def test_a_moderator_switches_a_module_from_its_page(site, application):
    application.found("camp", {"year": 1200})
    page = site.signed_in("camp", enrol(application, "Ana", "moderator", "camp")[0], width=390)
    page.goto("/c/camp/modules")
    duels = page.get_by_role("listitem").filter(has_text="Duels, fought by consent")
    assert page.locator('nav a[href="/c/camp/duels"]').count() == 1

    with page.expect_navigation():
        duels.get_by_role("button", name="Switch off").click()

    assert duels.get_by_role("button", name="Switch on").is_visible()
    assert page.locator('nav a[href="/c/camp/duels"]').count() == 0


def test_a_visitor_is_invited_to_apply_only_where_there_are_houses(regnal, client):
    for game in ("steppe", "violet-flower"):
        regnal("new", game, "--year", 1, "--game", game)
    footers = [client.get(f"/c/{game}").text.partition("<footer>")[2] for game in ("steppe", "violet-flower")]
    assert [("/join" in text, "ask a moderator" in text) for text in footers] == [(True, True), (False, True)]
