"""The walk-through that opens docs/playing.md works on a phone, and the players' pages name labels that exist."""

import re

import pytest

from api.web.labels import label
from domain.core.actions import ACTIONS, offered_actions
from integrations.discord.all_commands import COMMANDS
from tests.support.browser import press
from tests.support.host import ROOT

PAGES = ("playing", "families", "land-and-war", "secrets", "violet-flower")
PHONE = 360


def labels_in(page):
    """A label is in bold and begins with a capital. Bold words that end as a sentence does are only a lead-in."""
    bold = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs" / f"{page}.md").read_text("utf-8"), re.DOTALL)
    return {part for words in bold if re.fullmatch(r"[A-Z].*[^.,]", words) for part in words.split(" → ")}


def test_every_label_in_the_players_pages_is_on_the_site():
    sources = [path for pattern in ("*.html", "subject.py", "shared.py") for path in (ROOT / "api").rglob(pattern)]
    # This joins up labels such as: Open {{ "houses" | reword }}
    text = re.sub(r'\{\{ "([^"]+)" \| reword \}\}', r"\1", "\n".join(path.read_text("utf-8") for path in sources))
    names = {name for action in offered_actions() for name in (action.NAME, *action.model_fields)}
    made = set(map(label, names))
    assert [(page, each) for page in PAGES for each in labels_in(page) if each not in made and each not in text] == []


def test_every_discord_command_in_the_players_page_exists():
    section = (ROOT / "docs" / "playing.md").read_text("utf-8").split("## Play from Discord")[1]
    named = set(re.findall(r"`/([a-z-]+)`", section))
    assert named and named <= set(COMMANDS)


def test_every_roll_in_the_table_of_notation_and_in_the_reference_is_rolled(game):
    section = (ROOT / "docs" / "playing.md").read_text("utf-8").split("## Roll dice")[1].split("\n## ")[0]
    examples = [each for cell in re.findall(r"(?m)^\| (`.*?) \|", section) for each in re.findall("`(.+?)`", cell)]
    readings = next(part for part in ACTIONS["roll"].__doc__.split("\n\n") if "bots disagree" in part)
    examples += re.findall("`(.+?)`", readings)
    assert len(examples) > 30
    for typed in examples:
        game.act("roll", expression=typed, purpose="A test")


@pytest.fixture
def phone(site, regnal):
    regnal("new", "steppe", "--year", 1200)
    regnal("import", "steppe", ROOT / "examples" / "roster.csv")
    for name, sex in (("Tancred", "M"), ("Ysolde", "F")):
        site.application.act("steppe", "create_character", {"name": name, "sex": sex, "age": 20, "role": "auxiliary"})
        site.application.act("steppe", "found_dynasty", {"name": f"{name}id", "founder": name})
    page = site.visitor(PHONE)
    page.set_default_timeout(8000)
    return page


def follow(page, link):
    with page.expect_navigation():
        page.get_by_role("link", name=link, exact=isinstance(link, str)).first.click()


def unfold(page, summary):
    part = page.locator("details", has=page.locator("summary", has_text=summary)).first
    if part.get_attribute("open") is None:
        part.locator("summary").first.click()
    return part


def test_a_visitor_applies_for_a_house_and_makes_a_first_move(phone, site, regnal):
    phone.goto("/c/steppe")
    unfold(phone, "More")
    follow(phone, "Open houses")
    follow(phone, "Choose House Tancredid")
    phone.get_by_label("Your name").fill("Ana")
    press(phone, "Apply")
    (waiting,) = site.application.accounts.applications("steppe")
    regnal("applications", "steppe", "--approve", waiting.id)
    phone.reload()
    press(phone, "Sign in")

    follow(phone, "My house")
    follow(phone, "Make main")
    phone.locator("#carry-on").get_by_label("Survival").fill("5")
    press(phone, "Carry on as Tancred")

    follow(phone, "My house")
    follow(phone, "House Tancredid")
    assert phone.get_by_role("region", name="Family tree").is_visible()

    follow(phone, "My house")
    dice = phone.locator("section", has=phone.get_by_role("heading", name="Roll dice"))
    dice.get_by_label("Dice").fill("d20+2")
    dice.get_by_label("Purpose").fill("Hunting")
    press(phone, "Roll")
    follow(phone, re.compile("· Hunting"))
    phone.get_by_role("button", name="Check in my browser").click()
    phone.locator("#own-check.verified").wait_for()

    follow(phone, "My house")
    proposal = unfold(phone, "Propose a marriage")
    proposal.get_by_label("Suitor").select_option(label="Tancred (b. 1180)")
    proposal.get_by_label("To", exact=True).fill("Ysolde")
    press(phone, "Propose")
    assert phone.get_by_role("heading", name="Your offers").is_visible()
    press(phone, "Withdraw")
    follow(phone, re.compile("^Notices"))
    assert phone.get_by_role("heading", name="Your offers").count() == 0
