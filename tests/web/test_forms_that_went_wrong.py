"""Forms that lost work, led nowhere, or were offered only to be refused."""

import io
import re
from collections import Counter
from itertools import cycle, islice

import pytest
from PIL import Image

from application.archiving import set_archived
from application.pictures.uploads import act_with_picture
from projections.lore.profiles import profile_of
from tests.support.browser import cookie_for
from tests.support.plain_forms import form_in, forms_in
from tests.support.village import AUNT, CAMPAIGN, HEIR, KHAN, enrol, found_village

SITE = f"/c/{CAMPAIGN}"


@pytest.fixture
def sign_in(application, client):
    found_village(application)

    def sign_in(name, role):
        member = enrol(application, name, role)[0]
        client.headers.update(cookie_for(application, CAMPAIGN, member) | {"Accept": "text/html"})
        return member

    return sign_in


def picture():
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(file, "PNG")
    return file.getvalue()


def rules_of(application):
    with application.read(CAMPAIGN) as reader:
        return reader.rules


def lore_of(application):
    with application.read(CAMPAIGN) as reader:
        return profile_of(reader, "character", KHAN)


def confirm(client, form):
    preview = client.post(form.action, data=form)
    mark = re.search(r'name="_confirm" value="([^"]+)"', preview.text)
    return client.post(form.action, data=form_in(preview, form.action) | {"_confirm": mark[1]}) if mark else preview


def edited(form, changes):
    form.update(changes)
    return form


def test_a_form_that_does_away_with_its_own_page_leads_to_its_record(application, client, sign_in):
    sign_in("Mod", "moderator")
    application.act(CAMPAIGN, "create_territory", {"name": "Stray"})
    made = max(application.listed(CAMPAIGN, "actions", {}), key=lambda action: action.id)
    page = f"{SITE}/territories/{made.created['territory'][0]}"
    form = form_in(client.get(f"{SITE}/do/reverse_action", params={"action": made.id, "_back": page}), "reverse_action")
    reply = confirm(client, edited(form, {"reason": "Made twice."}))
    assert reply.status_code == 200 and reply.url.path.startswith(f"{SITE}/actions/")
    assert client.get(page).status_code == 404


def test_a_second_moderators_words_are_refused_once_and_then_saved_beside_the_firsts(application, client, sign_in):
    sign_in("Mod", "moderator")
    one, other = (form_in(client.get(f"{SITE}/game/parts/words"), "/words") for _ in range(2))
    confirm(client, edited(one, {"currency": "florins"}))
    refused = confirm(client, edited(other, {"era": "AC"}))
    again = form_in(refused, "/words")
    assert (refused.status_code, again["currency"], again["era"]) == (422, "florins", "AC")
    confirm(client, again)
    assert (rules_of(application).words.currency, rules_of(application).words.era) == ("florins", "AC")


def test_two_moderators_changes_to_the_list_of_skills_are_both_kept(application, client, sign_in):
    sign_in("Mod", "moderator")
    before = [skill.name for skill in rules_of(application).skills]
    one, other = (form_in(client.get(f"{SITE}/game/parts/skills"), "/skills") for _ in range(2))
    confirm(client, edited(one, {"skills.0.meaning": "Mine.", f"skills.{len(before)}.name": "Falconry"}))
    refused = confirm(client, edited(other, {"skills.1.meaning": "Theirs."}))
    assert refused.status_code == 422 and "since this form was opened" in refused.text
    confirm(client, form_in(refused, "/skills"))
    skills = rules_of(application).skills
    assert [skill.name for skill in skills] == [*before, "Falconry"]
    assert [skill.meaning for skill in skills[:2]] == ["Mine.", "Theirs."]


def test_a_portrait_and_a_biography_are_saved_together_or_not_at_all(application, client, sign_in):
    sign_in("Mod", "moderator")
    form = form_in(client.get(f"{SITE}/characters/{KHAN}/lore"), "/lore")
    del form["file"]
    for text, file, wrong in [("Feared.", b"no picture", "file"), ("x" * 10_001, picture(), "text")]:
        again = form_in(client.post(form.action, data=form | {"text": text}, files={"file": ("a.png", file)}), "/lore")
        assert (list(again.invalid), again["text"]) == ([wrong], text)
        assert (lore_of(application).biography, lore_of(application).picture) == (None, None)
    client.post(form.action, data=form | {"text": "Feared."}, files={"file": ("a.png", picture())})
    assert lore_of(application).biography == "Feared." and lore_of(application).picture


@pytest.mark.parametrize(
    ("page", "action", "about"),
    [("/atlas/drawing", "set_map_picture", {}), (f"/characters/{KHAN}/lore", "set_picture", {"character": KHAN})],
)
def test_a_picture_is_taken_down_only_after_a_question(application, client, sign_in, page, action, about):
    sign_in("Mod", "moderator")
    application.act(CAMPAIGN, "set_rules", {"rules": {"geography": True}})
    act_with_picture(application, CAMPAIGN, action, about, picture())
    asked = form_in(client.post(SITE + page, data={"take_down": "true"}), page)
    assert "Take it down" in client.get(SITE + page).text
    client.post(asked.action, data=asked | asked.buttons)
    assert "Take it down" not in client.get(SITE + page).text


def test_a_player_is_offered_no_second_main_character_and_no_editor_for_anothers_lore(application, client, sign_in):
    ana = sign_in("Ana", "player")
    for character in (KHAN, AUNT):
        application.act(CAMPAIGN, "assign_character", {"character": character, "player": ana})
    assert "/do/promote" in client.get(f"{SITE}/characters/{AUNT}").text
    rules = rules_of(application)
    skills = Counter(islice(cycle(skill.key for skill in rules.skills), rules.points_at(90)))
    application.act(CAMPAIGN, "promote", {"character": KHAN, "skills": dict(skills), "on_behalf_of": ana})
    assert "/do/promote" not in client.get(f"{SITE}/characters/{AUNT}").text
    application.act(CAMPAIGN, "permit_mains", {"player": ana, "mains": 2, "reason": "A veteran."})
    assert "/do/promote" in client.get(f"{SITE}/characters/{AUNT}").text

    sign_in("Ben", "player")
    editor = client.get(f"{SITE}/characters/{KHAN}/lore")
    assert editor.url.path == f"{SITE}/characters/{KHAN}" and "Only their own player or a moderator" in editor.text


def test_an_archived_campaign_offers_only_what_it_would_take(application, client, sign_in):
    sign_in("Mod", "moderator")
    set_archived(application, CAMPAIGN, True)
    for page in ("/moderate", "/my-house", f"/characters/{HEIR}"):
        offered = set(re.findall(r'"/c/\w+/(advance|do/\w+)', client.get(SITE + page).text))
        assert offered <= {"do/hide_text", "do/remove_picture"}, page
    for page in ("/advance", "/do/rename", "/try/set_rules", "/game/parts/words", f"/characters/{KHAN}/lore"):
        reply = client.get(SITE + page)
        assert "This campaign is archived" in reply.text and not any(form.controls for form in forms_in(reply)), page
    assert form_in(client.get(f"{SITE}/do/hide_text"), "/do/hide_text").controls


def test_of_two_forms_for_one_action_only_the_one_that_was_sent_comes_back_filled_in(application, client, sign_in):
    sign_in("Mod", "moderator")
    for name in ("Mail", "Helm"):
        application.act(CAMPAIGN, "stock_shop", {"name": name, "use": "armour", "bonus": 2, "price": 200})
    member = application.accounts.named(CAMPAIGN, "Mod").id
    application.act(CAMPAIGN, "assign_character", {"character": KHAN, "player": member})
    application.act(CAMPAIGN, "grant_money", {"character": KHAN, "amount": 200, "reason": "A purse."})
    form = form_in(client.get(f"{SITE}/shop"), "/do/buy_item")
    refused = client.post(form.action, data=form | {"character": "Nobody"})
    again = [each for each in forms_in(refused) if each.action == form.action]
    assert [bool(each.invalid) for each in again] == [False, True] and refused.text.count('role="alert"') == 1
