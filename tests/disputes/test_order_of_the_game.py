"""Corrected history reads in the order of the game, wherever it is shown."""

from io import BytesIO

import pytest

from domain.core.dice import Rolled
from domain.core.orders import ActionTaken
from domain.core.rewinding import Replayed
from domain.realm.treasury import Payment
from formats.backups.archives import take_log
from integrations.posts.bulletins import bulletin_of
from ledger.lines import read_entry
from tests.support.battlefield import MARTIAL, take_the_field
from tests.support.browser import cookie_for
from tests.support.disputes import FOG
from tests.support.fair_game import FairGame
from tests.support.murder import ASLEEP, ASSASSIN, VICTIM, found_feud
from tests.support.village import CAMPAIGN, HEIR, KHAN, found_village

ALL = {"limit": 10**6}


def as_finally_played(lines):
    """Each action's public facts from the last time that it was played, in the order of the actions."""
    runs, playing = {}, None
    for event in (read_entry(line).event for line in lines):
        if isinstance(event.fact, (ActionTaken, Replayed)):
            playing = getattr(event.fact, "action", None) or event.action
            runs[playing] = runs.get(playing, []) if playing == event.action else []
        elif not event.fact.LASTING:
            runs[playing].append(event.fact)
    return [fact for action in sorted(runs) for fact in runs[action]]


@pytest.mark.parametrize("seed", range(2))
def test_lines_rolls_and_payments_follow_the_last_run_of_each_action(each_database, application, seed):
    game = FairGame(seed, violet_flower=True, **MARTIAL)
    game.settle_the_steppe()
    game.set_out()
    game.advance()
    take_the_field(game)
    game.skirmish()
    for _ in range(8):
        past = game.random.choice([past for past in game.state.history if past.rolls])
        game.act("dispute_roll", roll=game.random.choice(past.rolls).id, reason="Wrong", findings={})
        ruling = {"dispute": game.state.last_ids["dispute"], "reason": "So it was"}
        modifier = FOG | {"value": game.random.choice((-20, 20))}
        game.attempt("correct_roll", **ruling, modifier=modifier) or game.act("void_roll", **ruling)
    take_log(application, CAMPAIGN, BytesIO(b"\n".join(game.lines)))
    facts = as_finally_played(game.lines)

    told = application.listed(CAMPAIGN, "chronicle", ALL)
    expected = [fact.TYPE for fact in facts if fact.tell()]
    assert [line.type for line in told if line.type in expected and not line.struck] == expected
    assert [line.event for line in told] != sorted(line.event for line in told), "nothing was told anew"
    rolls = application.listed(CAMPAIGN, "rolls", ALL | {"in_game_order": True})
    assert [roll.id for roll in rolls if not roll.struck] == [fact.id for fact in facts if isinstance(fact, Rolled)]
    paid = [fact.amount for fact in facts if isinstance(fact, Payment) and fact.payer is not None]
    statement = application.listed(CAMPAIGN, "statement", ALL)
    assert [-line.amount for line in reversed(statement) if line.amount < 0] == paid

    for about in ({}, {"character": 1}, {"dynasty": 2}, {"year": 1201}):
        whole = application.listed(CAMPAIGN, "chronicle", about | ALL)
        assert whole == [line for line in told if line in whole]
        backwards = about | {"descending": True, "limit": 25}
        pages = [
            application.listed(CAMPAIGN, "chronicle", backwards | {"offset": at}) for at in range(0, len(whole), 25)
        ]
        assert [line for page in pages for line in page] == whole[::-1]


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_a_death_that_a_correction_brings_about_comes_before_what_was_played_after_it(application, client):
    found_village(application, years=1)
    application.act(CAMPAIGN, "grant_money", {"character": HEIR, "amount": 7, "reason": "A gift of horses"})
    application.act(
        CAMPAIGN, "grant_item", {"character": HEIR, "name": "Sabre", "use": "weapon", "bonus": 1, "reason": "x"}
    )
    for dispute, value in enumerate((90, -90), 1):
        (roll,) = (
            roll
            for roll in application.listed(CAMPAIGN, "rolls", {"character": KHAN, "purpose": "old_age"})
            if not roll.struck
        )
        application.act(CAMPAIGN, "dispute_roll", {"roll": roll.id, "reason": "Wrong"})
        correction = {"dispute": dispute, "modifier": FOG | {"value": value}, "reason": "Missed"}
        ruling = application.act(CAMPAIGN, "correct_roll", correction).action
    story = [line.type for line in application.listed(CAMPAIGN, "chronicle", {"character": HEIR, "standing": True})]
    assert story.index("head_seated") < story.index("item_gained")
    for page in ("chronicle", f"characters/{HEIR}", "dynasties/1"):
        before = client.get(f"/c/{CAMPAIGN}/{page}").text.split('<li class="item_gained"')[0]
        assert before.count('<li class="head_seated"') == 2, "the line that was struck, and the one told anew"
    latest, *earlier = application.listed(CAMPAIGN, "statement", {"character": HEIR})
    assert (latest.reason, latest.balance, [line.balance for line in earlier]) == ("A gift of horses", 107, [100])
    with application.read(CAMPAIGN) as reader:
        post = "\n".join(item.text for item in bulletin_of(reader, "actions", ruling).items)
    assert in_order(post, "“Missed”", "Old age (Yesugei", "Yesugei died", "Temujin")


def test_a_plots_page_keeps_its_escape_roll_when_the_kill_roll_is_corrected(application, client):
    table = found_feud(application)
    scene = {"location": "outdoors", "weapon": "ranged", "reason": "A raid"}
    plot = application.act(CAMPAIGN, "file_plot", {"assassin": ASSASSIN, "target": VICTIM} | scene).action
    application.act(CAMPAIGN, "approve_plot", {"plot": plot, "modifiers": [ASLEEP], "reason": "As posted"})
    kill, escape = application.listed(CAMPAIGN, "rolls", {})
    application.act(CAMPAIGN, "dispute_roll", {"roll": kill.id, "reason": "He was awake"})
    application.act(CAMPAIGN, "correct_roll", {"dispute": 1, "modifier": FOG | {"value": -40}, "reason": "So he was"})
    page = client.get(f"/c/{CAMPAIGN}/plots/{plot}", headers=cookie_for(application, CAMPAIGN, table.moderator)).text
    assert in_order(page, *(f'/rolls/{id}"' for id in (kill.id, 3, escape.id)))


def test_a_report_that_was_taken_back_explains_itself(application, client):
    found_village(application, years=1)
    application.act(CAMPAIGN, "take_back_year", {"year": 1201, "reason": "Two players had not posted"})
    page = client.get(f"/c/{CAMPAIGN}/reports/1201").text
    assert in_order(page, "1201 was taken back", "Two players had not posted", "died of old age")
    assert "Two players had not posted" in client.get(f"/api/v1/campaigns/{CAMPAIGN}/reports/1201").text
    assert "taken back" not in client.get(f"/c/{CAMPAIGN}/reports/1202").text
