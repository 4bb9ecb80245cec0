import re
from datetime import UTC, datetime

from api.limits import Meter
from application.schedule.clock import Schedule, set_clock
from domain.campaign.game import HouseRules
from integrations.discord.all_commands import COMMANDS
from tests.support.discord_users import text_of
from tests.support.village import CAMPAIGN


def test_a_month_is_a_deadline_and_is_begun_once_by_a_confirmed_command(chat):
    assert "does not play with that" in text_of(chat.mod("next-month"))
    chat.act("Mod", "change_game", parts={"months": ["Thaw", "Grass", "Frost"]})
    chat.now = datetime(2030, 1, 5, 21, tzinfo=UTC)
    set_clock(chat.application, CAMPAIGN, Schedule(when="Sundays at 20:00", zone="Europe/London"))
    assert "Thaw 1200 ends on Sunday" in text_of(chat.ana("awaits"))
    confirmation = chat.mod("next-month")
    presses = [text_of(user.press(confirmation, "Begin the month")) for user in (chat.ana, chat.mod, chat.mod)]
    assert ["Grass began" in text for text in presses] == [False, True, False]
    chat.mod.press(chat.mod("next-month"), "Begin the month")
    assert "Use /advance" in text_of(chat.mod("next-month"))
    assert "The year 1200 ends on Sunday" in text_of(chat.ana("awaits"))


def test_skills_are_typed_as_one_list_whatever_the_game_calls_them(chat):
    assert "with its number" in text_of(chat.ana("carry-on", character="Temujin", skills="melee three"))
    assert "no skill called sailing" in text_of(chat.ana("carry-on", character="Temujin", skills="Sailing 3"))
    chat.ana("carry-on", character="Temujin", skills="Melee: 3, spy=2 archery 1")
    assert chat.application.listed(CAMPAIGN, "characters", {"id": 1})[0].skills == {"melee": 3, "archery": 1, "spy": 2}


def test_each_command_that_is_off_says_so_in_private_and_names_its_switch(chat):
    chat.act("Mod", "set_rules", rules={module.name: module.name == "violet_flower" for module in HouseRules.MODULES})
    before, on = chat.events, set(re.findall(r"(?<!\S)/([\w-]+)", text_of(chat.mod("help"))))
    said = {}
    for name in COMMANDS.keys() - on:
        chat.client.app.state.meter = Meter()  # there are more commands than one user may call in a minute
        reply = chat.mod.ask(chat.mod.interaction(2, {"name": name, "type": 1}))
        said[name] = text_of(reply)
        assert reply["private"] and f"/{name} is off" in said[name]
    switches = {"march": "War", "run-tourney": "Tourneys", "advance": "Years"}
    assert all(f"switch on “{title}”" in said[name] for name, title in switches.items())
    assert {"join", "betroth", "plan-family"} < said.keys() and "switch on" not in said["next-month"]
    assert "Ask a moderator" in text_of(chat.stranger("roll", dice="d6")) and chat.events == before
