"""A murder in the browser, in steps that other tests can carry on from. It suits any fall of the dice."""

from typing import NamedTuple

from playwright.sync_api import expect

from tests.support.village import CAMPAIGN, enrol

ROOT = f"/c/{CAMPAIGN}"
ASSASSIN, VICTIM, HEIR = 1, 2, 3
# Outdoors with a bow and no guards, escape is certain. This modifier makes the kill certain too.
ASLEEP = {"name": "Asleep", "value": 7, "reason": "His own post has him snoring"}


class Table(NamedTuple):
    """Members' ids."""

    moderator: int
    plotter: int
    wronged: int


def found_feud(application):
    """Yesugei heads the Kiyat, holds Onon and has 500. His heir is Temujin."""
    application.found(CAMPAIGN, {"year": 1200})
    roles = {"Judge": "moderator", "Plotter": "player", "Wronged": "player"}
    table = Table(*(enrol(application, name, role)[0] for name, role in roles.items()))
    kiyat = {"sex": "M", "dynasty": "Kiyat", "player": table.wronged}
    people = [
        {"ref": "a", "name": "Megujin", "sex": "M", "born": 1170, "role": "main", "player": table.plotter},
        {"ref": "v", "name": "Yesugei", "born": 1165, "role": "main"} | kiyat,
        {"ref": "h", "name": "Temujin", "born": 1182, "father": "v"} | kiyat,
    ]
    application.act(CAMPAIGN, "import_roster", {"people": people})
    application.act(CAMPAIGN, "create_territory", {"name": "Onon", "holder": VICTIM})
    application.act(CAMPAIGN, "grant_money", {"character": VICTIM, "amount": 500, "reason": "Herds"})
    return table


def file_plot(page):
    """As the plotter, from the victim's page."""
    page.goto(f"{ROOT}/characters/{VICTIM}")
    page.get_by_role("link", name="Plot their death").click()
    page.get_by_label("Reason").fill("He raided our camp.")
    page.get_by_label("Location").select_option("outdoors")
    page.get_by_label("Weapon").select_option("ranged")
    page.get_by_role("button", name="File a plot").click()
    expect(page.get_by_role("status").first).to_contain_text("Megujin plotted to kill Yesugei")


def approve_plot(page):
    """As the moderator, from the inbox. The page ends on the plot, with its rolls."""
    page.goto(f"{ROOT}/moderate")
    page.get_by_role("listitem").filter(has_text="13 in 20 to kill").get_by_role("link", name="Review").click()
    page.get_by_text("Correct the scene, or add modifiers").click()
    for field, value in ASLEEP.items():
        page.locator(f'[name="modifiers.0.{field}"]').fill(str(value))
    page.get_by_role("button", name="Save and see the odds").click()
    expect(page.get_by_role("heading", name="To kill")).to_contain_text("20/20")
    page.locator('[data-action="approve_plot"]').get_by_label("Reason").fill("The raid is on record.")
    page.get_by_role("button", name="Approve and roll").click()
    expect(page.get_by_text("Target killed")).to_be_visible()
