"""Make the manual's pictures again, from the demo: `python -m tests.manual.pictures`."""

import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from cli.demo.playing import demo_player, stage_demo
from cli.demo.staging import CAMPAIGN
from cli.settings import Settings
from cli.wiring import build_application
from domain.dynasty.people import Character
from tests.support.browser import Site, chromium, serving
from tests.support.host import ROOT
from tests.support.houses import PEOPLE
from tests.support.village import enrol

SITE = f"/c/{CAMPAIGN}"
DESKTOP, PHONE = 1000, 390


def save(page, name, height=720, start=None):
    """`start` is the part of the page to begin at."""
    page.set_viewport_size({"width": page.viewport_size["width"], "height": height})
    page.wait_for_load_state("networkidle")
    if start:
        page.locator(start).first.evaluate("part => window.scrollBy(0, part.getBoundingClientRect().top - 12)")
    page.screenshot(path=ROOT / "docs" / f"{name}.png")


def a_death_roll(application):
    """A roll of the latest turn that killed someone. Years are played until there is one."""
    while True:
        with application.ledger.state(CAMPAIGN) as state:
            year, dead = state.year, {person.id for person in state[Character] if not person.alive}
        rolls = application.listed(CAMPAIGN, "rolls", {"year": year, "purpose": "old_age"})
        if fatal := [roll for roll in rolls if roll.character in dead and roll.outcome == "dies"]:
            return fatal[0]
        application.act(CAMPAIGN, "advance", {"from_year": year, "carry_over": True})
        application.ledger.conclude(CAMPAIGN)
        application.publish(CAMPAIGN)


def of_the_demo(site, moderator_id):
    application, visitor = site.application, site.visitor(DESKTOP)
    player = site.signed_in(CAMPAIGN, demo_player(application), width=PHONE)
    player.goto(f"{SITE}/my-house")
    save(player, "my-house", 780)
    with application.ledger.state(CAMPAIGN) as state:
        ((largest, _),) = Counter(each.dynasty for each in state[Character] if each.alive and each.dynasty).most_common(
            1
        )
    visitor.goto(f"{SITE}/dynasties/{largest}")
    save(visitor, "tree", start=".tree-frame")
    visitor.goto(f"{SITE}/atlas")
    save(visitor, "map", start="svg.atlas, main svg")

    roll = a_death_roll(application)
    visitor.goto(f"{SITE}/reports/{roll.year}")
    save(visitor, "report")
    visitor.goto(f"{SITE}/rolls/{roll.id}")
    visitor.get_by_role("button", name="Check in my browser").click()
    visitor.wait_for_timeout(2_000)
    save(visitor, "roll", start="main")
    disputed = application.act(CAMPAIGN, "dispute_roll", {"roll": roll.id, "reason": "A physician had been sent for."})
    application.publish(CAMPAIGN)
    moderator = site.signed_in(CAMPAIGN, moderator_id, width=DESKTOP)
    moderator.goto(f"{SITE}/disputes/{application.outcome(CAMPAIGN, disputed).created['dispute'][0]}")
    moderator.get_by_text("Correct a modifier, and keep the dice").click()
    form = moderator.locator("[data-action=correct_roll]")
    typed = {"name": "Physician", "value": "19", "reason": "He came in time."}
    for field, text in typed.items():
        form.locator(f'[name="modifier.{field}"]').fill(text)
    form.locator("[name=reason]").fill("The post came before the turn.")
    with moderator.expect_navigation():
        form.get_by_role("button", name="See what would change").click()
    save(moderator, "correction", start="main")


def of_a_new_campaign(site):
    application = site.application
    application.found("steppe", {"name": "The Steppe", "year": 1200})
    application.act("steppe", "set_rules", {"rules": {"majority": 18}})
    application.act("steppe", "import_roster", {"people": PEOPLE})
    application.publish("steppe")
    moderator = site.signed_in("steppe", enrol(application, "Moderator", "moderator")[0], width=PHONE)
    moderator.goto("/c/steppe/moderate")
    save(moderator, "checklist", 780)


def main():
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(home=Path(folder), draw_marks=Path(folder, "draws"), database_url=None, redis_url=None)
        with closing(build_application(settings)) as application:
            moderator = stage_demo(application)
            with chromium() as browser, serving(application) as url:
                site = Site(browser, application, url)
                of_a_new_campaign(site)
                of_the_demo(site, moderator)


if __name__ == "__main__":
    main()
