"""What a moderator copies, what the webhook posts and what the feed carries are all a stranger's view."""

import re
from itertools import count

import pytest

from integrations.posts.sender import WebhookSender, has_post
from integrations.posts.webhook import Connection, connect

API = "/api/v1/campaigns/steppe"


@pytest.fixture
def everywhere(application, steppe, client, bearer, discord):
    """An action's post, and all else that has left the server."""
    moderator = bearer("moderator")

    def published(action):
        while has_post(application, "steppe"):
            WebhookSender(application, "steppe").deliver()
        copied = client.get(f"{API}/actions/{action}/posts", headers=moderator).json()
        assert copied == discord.contents[-len(copied) :]
        return "\n".join(copied), "\n".join([*discord.contents, client.get(f"{API}/feed", headers=moderator).text])

    connect(application, "steppe", Connection(address=discord.address), "http://testserver")
    return published


def act(application, action, **input):
    return application.outcome("steppe", application.act("steppe", action, input))


def test_a_blind_roll_is_posted_without_its_dice_or_purpose(application, everywhere):
    blind = act(application, "roll_blind", expression="d20", purpose="the poisoned cup", character="Temur")
    assert blind.rolls[0].note == "the poisoned cup"
    post, all_else = everywhere(blind.action)
    assert "A blind roll was made" in post
    words = re.sub("[0-9a-f-]{36,}", "", post + all_else)  # a checkpoint or an id can hold "d20" by chance
    assert not any(secret in words for secret in ("poisoned", "d20", "(Temur)"))


def test_a_plots_result_is_posted_without_the_assassin_or_the_modifiers(application, everywhere):
    for n in count():
        assassin, target = f"Assassin {n}.", f"Target {n}."
        for name in (assassin, target):
            act(application, "create_character", name=name, sex="M", age=30, role="auxiliary")
        act(application, "file_plot", assassin=assassin, target=target, location="outdoors", reason="An old debt.")
        plot = application.listed("steppe", "plots", {})[-1].id
        fog = [{"name": f"Fog {n}.", "value": 1, "reason": "Dawn"}]
        attempt = act(application, "approve_plot", plot=plot, reason="Fair enough.", modifiers=fog)
        post, all_else = everywhere(attempt.action)
        if "An unknown hand" in post:
            break
    assert f"Fog {n}." in [modifier.name for modifier in attempt.rolls[0].modifiers]
    assert f"Assassination ({target}): d20 = {attempt.rolls[0].dice[0].value}; workings sealed" in post
    assert not any(secret in post for secret in (assassin, "approve"))
    assert not any(secret in all_else for secret in (f"Fog {n}.", "old debt", "Fair enough"))


def test_a_duel_round_is_posted_with_its_dice_and_its_blows(application, everywhere):
    for name in ("Jebe", "Muqali"):
        act(application, "create_character", name=name, sex="M", age=30, role="auxiliary")
    [duel] = act(application, "challenge", challenger="Jebe", opponent="Muqali").created["duel"]
    act(application, "accept_duel", duel=duel)
    fought = act(application, "fight_round", duel=duel)
    post, _ = everywhere(fought.action)
    first, second, *_ = fought.rolls[0].dice
    assert f"d20 = {first.value}, {second.value}" in post
    assert post.index("/rolls/1") < post.index(fought.rolls[0].rows[0]) < post.index(fought.news[0].text)
