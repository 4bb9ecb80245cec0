"""The demo's scenes, and playing them year by year."""

from application.application import Application
from cli.demo import contests, economy, expedition, families, feuds, households, lore, quarrels, realm, titles, war
from cli.demo.staging import CAMPAIGN, OPENS, YEARS, Stage
from domain.core.refusals import Refused
from workers.in_process import working_at_once

# Each runs once in every year, the last included, before the turn.
SCENES = (
    quarrels.dispute_a_death,
    households.found_the_houses,
    households.carry_on,
    households.make_matches,
    families.raise_the_lesser_houses,
    families.plan_families,
    households.affairs_of_state,
    feuds.open_the_shop,
    feuds.murder,
    feuds.duel,
    realm.chart_the_world,
    realm.describe_the_tribes,
    realm.raid_and_conquer,
    realm.keep_up_the_realm,
    titles.raise_a_khan,
    titles.swear_oaths,
    titles.bind_the_families,
    titles.step_aside,
    war.draw_the_atlas,
    economy.build_and_trade,
    war.wage_war,
    contests.ride_at_the_tilt,
    war.hold_the_games,
    expedition.walk_the_violet_flower,
    lore.tell_stories,
)


def stage_demo(application: Application, years: int = YEARS) -> int:
    """Play the demo unless it is there already, and return its moderator's id."""
    if application.ledger.exists(CAMPAIGN):
        application.publish(CAMPAIGN)
        with application.read(CAMPAIGN) as reader:
            if application.accounts.setting(CAMPAIGN, "demo") is None:
                raise Refused("not_the_demo", f"The address {CAMPAIGN} belongs to {reader.name}, a real campaign.")
    else:
        application.found(CAMPAIGN, {"name": "The Felt Throne", "year": OPENS, "rules": {"majority": 18}})
        application.accounts.set(CAMPAIGN, "demo", OPENS - 1)
    stage = Stage(application.waking(working_at_once()))  # the demo must not wait for a worker that may not be running
    # The setting holds the last year whose scenes were begun, so that an interrupted demo takes up from there.
    while application.accounts.setting(CAMPAIGN, "demo") < OPENS + years:
        if application.accounts.setting(CAMPAIGN, "demo") == stage.year:
            stage.act("advance", from_year=stage.year, carry_over=True)
        application.accounts.set(CAMPAIGN, "demo", stage.year)
        for scene in SCENES:
            scene(stage)
    return stage.moderator
