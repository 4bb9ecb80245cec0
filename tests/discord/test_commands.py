from io import BytesIO

from PIL import Image

from application.accounts.link_store import Tie
from application.geography.saving import map_as_picture
from cli.wiring import remember_public_url
from integrations.discord.all_commands import COMMANDS
from tests.support.discord_api import breaches_of_schema
from tests.support.discord_users import CHANNEL, ELSEWHERE, MANAGER, SERVER, labels, pinged, text_of
from tests.support.houses import BORTE, JAMUKHA, SURE_BIRTH, TEMUJIN
from tests.support.servers import shared
from tests.support.services import Reply
from tests.support.village import CAMPAIGN, enrol


def test_the_stand_in_does_hold_messages_to_discords_schemas():
    shared("discord/openapi.json")
    path = "/channels/{channel_id}/messages"
    assert breaches_of_schema("POST", path, {"content": "Fine"}) == []
    assert breaches_of_schema("POST", path, {"components": [{"type": 1, "components": [{"type": 2, "style": 99}]}]})


def test_setting_up_registers_the_commands_and_names_each_thing_left_to_do(api, regnal, monkeypatch):
    monkeypatch.setenv("REGNAL_PUBLIC_URL", "https://regnal.example")
    for name, value in {"PUBLIC_KEY": "0" * 64, "CLIENT_SECRET": "wrong"}.items():
        monkeypatch.setenv(f"REGNAL_DISCORD_{name}", value)
    result = regnal.run("discord")
    assert (result.status, result.out.count("TO DO"), api.commands.keys()) == (1, 4, COMMANDS.keys())
    assert api.join_request["verify_key"] in result.out and "https://regnal.example/discord/interactions" in result.out
    monkeypatch.setenv("REGNAL_DISCORD_BOT_TOKEN", "wrong")
    assert "does not know REGNAL_DISCORD_BOT_TOKEN" in regnal.run("discord").out
    monkeypatch.delenv("REGNAL_DISCORD_PUBLIC_KEY")
    assert "REGNAL_DISCORD_PUBLIC_KEY" in regnal.run("discord").err


def test_questions_are_answered_in_the_channel_or_privately_if_asked(chat):
    chat.act("Mod", "marry", character=TEMUJIN, spouse=BORTE, reason="Arranged")
    chat.act("Mod", "grant_money", character=TEMUJIN, amount=1200, reason="Plunder")
    answers = [
        (chat.stranger("who", character="temujin"), "Aged 25", "Of House Kiyat", "Married to: Börte", "Purse: 1,200"),
        (chat.ana("house"), "Head: Yesugei", "Heir: Temujin", "2 living", "Played by Ana"),
        (chat.ben("succession", house="Kiyat"), "Yesugei is its head", "(1) Temujin"),
        (chat.ben("history", character="Börte"), "1200: Temujin married Börte."),
        (chat.ben("table", name="Old age"), "on a d20", "Aged 40 and over: dies on 1 or less"),
        (chat.ben("table", name="birth"), "1 to 6: complication", "7 to 20: healthy"),
        (chat.stranger("open-houses"), "House Jadaran: 1 living"),
    ]
    for message, *expected in answers:
        assert not message["private"] and [each for each in expected if each not in text_of(message)] == []
    assert Image.open(BytesIO(answers[1][0]["picture"])).getcolors(10) is None
    assert chat.ana("who", character="Börte", privately=True)["private"]


def test_the_map_is_shown_as_a_picture_once_there_is_one(chat, application):
    chat.act("Mod", "set_rules", rules={"geography": True})
    assert "No territory is on the atlas" in text_of(chat.ana("map"))
    chat.act("Mod", "import_map", places=[{"name": "Onon", "x": 500, "y": 500}])
    with application.read(CAMPAIGN) as reader:
        assert chat.ana("map", by="holder")["picture"] == map_as_picture(application, reader, "holder")


def test_a_mistake_is_told_to_the_asker_alone_in_the_options_own_words(chat):
    before = chat.events
    refusals = [
        (chat.ana("who", character="Temu"), "Did you mean Temujin"),
        (chat.ana("propose", suitor="Alchi", to="Börte"), "Alchi is not your character"),
        (chat.ana("succession", house="Nobody"), "house: No house is called Nobody"),
        (chat.ana("roll", dice="d6", on_behalf_of="Ben"), "Only a moderator"),
        (chat.ana("advance"), "That is for moderators"),
        (chat.stranger("advance"), "no member's"),
        (chat.stranger("roll", dice="d6"), "Apply with /join"),
        (chat.stranger("tie", campaign=CAMPAIGN), "no member's"),
        (chat.mod("house"), "You play no house"),
    ]
    assert [(text_of(message), words) for message, words in refusals if words not in text_of(message)] == []
    assert all(message["private"] for message, _ in refusals) and chat.events == before


def test_the_longest_and_wildest_text_stays_text_within_the_limits(chat):
    wild = ("@everyone <@103> **_`" + "😀*" * 60)[:119]
    chat.ben("notify", pings=True)
    chat.ana("name", character="Temujin", name=wild)
    rolled = chat.ana("roll", dice="100d100+100d100", purpose=wild * 4, character=f"#{TEMUJIN}")
    for n in range(7):
        chat.act("Mod", "create_character", name=f"{n}{wild}", sex="F", age=20, role="auxiliary")
        chat.act("Mod", "propose_marriage", suitor=JAMUKHA + 1 + n, to=TEMUJIN)
    (choice,) = chat.ana.suggestions("who", "character", f"3{wild[:9]}")
    shown = [
        rolled,
        chat.ana("who", character=choice["name"]),
        chat.ana("history"),
        chat.ana("house"),
        chat.ana("audit", roll=1),
    ]
    assert not any(message["private"] or pinged(message) or "@everyone" in message["content"] for message in shown)
    assert [labels(chat.ana("awaits", page=page)).count("(2) Accept") for page in (1, 2, 3)] == [1, 1, 0]


def test_a_child_is_asked_for_and_named_without_leaving(chat):
    chat.act("Mod", "change_game", parts={"tables": SURE_BIRTH})
    chat.ben.press(chat.ana("propose", suitor="Temujin", to="Börte"), "Accept")
    chat.ben("births", mother="Börte")
    assert "Börte: birth" in text_of(chat.mod("forecast"))
    chat.mod.press(chat.mod("advance"), "Advance the year")
    chat.ana.fill(chat.ana.press(chat.ana("awaits"), "Name the child"), name="Jochi")
    assert "Children: Jochi (b. 1201)" in text_of(chat.ana("who", character="Börte"))
    assert "New:" not in text_of(chat.ana("awaits"))


def test_a_button_from_an_earlier_proposal_does_not_answer_a_later_one(chat):
    old = chat.ana("propose", suitor="Temujin", to="Börte", childrens_house="Onggirat")
    chat.ana("withdraw-proposal", suitor="Temujin", to="Börte")
    new, before = chat.ana("propose", suitor="Temujin", to="Börte"), chat.events
    presses = [
        chat.ben.press(old, "Accept"),
        *(user.press(new, "Accept") for user in (chat.mod, chat.ana, chat.stranger)),
    ]
    assert all(message["private"] for message in presses) and chat.events == before
    assert "Temujin married Börte" in text_of(chat.ben.press(new, "Accept"))


def test_a_confirmation_advances_once_and_not_again_after_the_year_is_taken_back(chat):
    confirmation = chat.mod("advance")
    assert "not yours" in text_of(chat.ana.press(confirmation, "Advance the year"))
    assert "the year 1201" in text_of(chat.mod.press(confirmation, "Advance the year"))
    chat.act("Mod", "take_back_year", year=1201, reason="Too soon")
    assert "no longer waits" in text_of(chat.mod.press(confirmation, "Advance the year"))


def test_a_plot_is_filed_joined_and_rolled_with_nothing_shown_in_the_channel(chat):
    chat.enrol("Cai")
    cai = chat.user("Cai")
    chat.act("Mod", "assign_character", character=JAMUKHA, player="Cai")
    chat.ana("plot", assassin="Temujin", target="Alchi", location="outdoors", reason="A feud", accomplices="Jamukha")
    cai.press(cai.press(cai("awaits"), "Join"), "Join")
    chat.mod.fill(chat.mod.press(chat.mod("awaits"), "Roll the attempt"), reason="It is sound")
    chat.ana("blind-roll", dice="d20", purpose="Listening")
    chat.ana("check", character="Temujin", test="spying", chance=10, blind=True)
    (case,) = chat.application.listed(CAMPAIGN, "plots", {})
    assert (case.plot.accomplices, bool(case.plot.attempt), chat.api.public) == ((JAMUKHA,), True, [])
    assert len(chat.application.listed(CAMPAIGN, "blind_rolls", {})) == 2


def test_a_co_player_is_asked_pinged_and_heard_as_the_house(chat):
    chat.enrol("Cai")
    chat.application.accounts.set_co_player(CAMPAIGN, chat.ids["Cai"], chat.ids["Ben"], None)
    (cai := chat.user("Cai"))("notify", pings=True)
    proposal = chat.ana("propose", suitor="Temujin", to="Börte")
    chat.work()
    assert {user for message in chat.api.public for user in pinged(message)} == {cai.id}
    assert "married" in text_of(cai.press(proposal, "Accept"))


def test_a_private_campaign_is_open_only_in_its_own_channel_and_to_its_members(chat):
    chat.application.accounts.set(CAMPAIGN, "private", True)
    chat.application.accounts.tie(Tie(CAMPAIGN, SERVER, "server", ""))
    seen = {}
    for channel in (CHANNEL, ELSEWHERE, None):
        chat.ana.channel = channel
        seen[channel] = [chat.ana("roll", dice="d6")["private"], chat.ana("house")["private"]]
    assert seen == {CHANNEL: [False, False], ELSEWHERE: [True, True], None: [True, True]}
    chat.ana.channel = "602"
    in_a_thread = chat.ana.command("roll", dice="d6") | {"channel": {"type": 11, "parent_id": CHANNEL}}
    assert not chat.ana.ask(in_a_thread)["private"]
    here = chat.stranger("who", character="Temujin"), chat.stranger.suggestions("who", "character", "T")
    chat.stranger.channel = None
    assert here == (chat.stranger("who", character="Temujin"), [])


def test_tying_needs_both_a_moderator_and_discords_own_permission(chat):
    chat.mod.channel = ELSEWHERE
    assert "Manage Channel" in text_of(chat.mod("tie", campaign=CAMPAIGN))
    chat.mod.permissions = MANAGER
    assert [choice["value"] for choice in chat.mod.suggestions("tie", "campaign", "")] == [CAMPAIGN]
    chat.mod("tie", campaign=CAMPAIGN, scope="server")
    assert [tie["place"] for tie in chat.get("Mod", "discord/ties")] == [SERVER, CHANNEL]
    chat.mod("untie", scope="server")
    assert "#court" in chat.page("Mod", "/discord") and len(chat.get("Mod", "discord/ties")) == 1


def test_a_member_of_two_campaigns_says_which_they_mean_where_none_is_tied(chat, regnal):
    chat.application.found("other", {"name": "The Other", "year": 5})
    enrol(chat.application, "Ana", "player", "other")
    regnal("discord-link", "other", "Ana", chat.ana.id)
    assert "The Steppe" in text_of(chat.ana("roll", dice="d6"))
    chat.ana.channel = None
    assert "Choose with /use" in text_of(chat.ana("roll", dice="d6"))
    chat.ana("use", campaign="other")
    assert "The Other" in text_of(chat.ana("roll", dice="d6"))


def test_a_module_that_is_off_leaves_no_command_or_suggestion(chat):
    assert "/challenge" in text_of(chat.ana("help")) and "/advance" not in text_of(chat.ana("help"))
    chat.act("Mod", "set_rules", rules={"duels": False})
    assert "/challenge" not in text_of(chat.ana("help"))
    assert "does not play with that" in text_of(chat.ana("challenge", challenger="Temujin", opponent="Alchi"))
    assert chat.ana.suggestions("challenge", "opponent", "") == []


def test_what_no_player_can_answer_says_that_it_waits_on_a_moderator(chat):
    asked = (
        chat.ana("propose", suitor="Temujin", to="Börte"),
        chat.ana("challenge", challenger="Temujin", opponent="Alchi"),
    )
    assert [("waits on a moderator" in text_of(each), labels(each)) for each in asked] == [
        (False, ["Accept", "Decline"]),
        (True, []),
    ]


def test_a_post_of_a_corrected_roll_has_only_what_stands(chat, regnal):
    rolled = chat.act("Ana", "roll", expression="d20", purpose="A leap")
    chat.ben("dispute", roll=1, reason="It was windy")
    chat.act("Mod", "void_roll", dispute=1, reason="So it was")
    post = regnal("post", CAMPAIGN, "--action", rolled["action"])
    assert ("roll 1" in post, "roll 2" in post) == (False, True)
    assert "A ruling has since struck this" in regnal("post", CAMPAIGN, "--roll", 1)


def test_manage_channel_ties_a_channel_and_not_a_whole_server(chat):
    chat.mod.channel, chat.mod.permissions = ELSEWHERE, 1 << 4
    assert "Manage Server" in text_of(chat.mod("tie", campaign=CAMPAIGN, scope="server"))
    chat.mod("tie", campaign=CAMPAIGN)
    assert {tie["place"] for tie in chat.get("Mod", "discord/ties")} == {CHANNEL, ELSEWHERE}


def test_a_refused_registration_gives_discords_reason(api, regnal):
    errors = {"3": {"description": {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": "Too long."}]}}}
    api.script.extend([None, Reply(400, {"code": 50035, "message": "Invalid Form Body", "errors": errors})])
    assert "status 400: Invalid Form Body (3.description: Too long.)" in regnal.run("discord").out


def test_setting_up_goes_by_the_address_that_the_server_last_had(api, settings, regnal):
    remember_public_url(settings.model_copy(update={"public_url": "https://regnal.example"}))
    assert "https://regnal.example/discord/interactions" in regnal.run("discord").out
