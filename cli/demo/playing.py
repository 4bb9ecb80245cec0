"""Playing the demo's two campaigns: a dynasty game, year by year, and an expedition."""

from application.accounts.credential_store import Kind
from application.application import Application
from cli.demo import (
    contests,
    economy,
    expedition,
    families,
    feuds,
    households,
    lore,
    present,
    quarrels,
    realm,
    titles,
    tourneys,
    war,
)
from cli.demo.staging import CAMPAIGN, EXPEDITION, OPENS, VISITOR, YEARS, Stage
from domain.core.refusals import Refused
from domain.game_file.reading import laid_over
from games import DEFAULT_GAME, rules_of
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
    realm.settle_empty_land,
    realm.raid_and_conquer,
    realm.keep_up_the_realm,
    titles.raise_a_khan,
    titles.crown_a_neighbour,
    titles.swear_oaths,
    titles.bind_the_families,
    titles.step_aside,
    war.draw_the_atlas,
    economy.build_and_trade,
    war.wage_war,
    contests.ride_at_the_tilt,
    tourneys.hold_the_games,
    present.bring_the_game_to_today,
    lore.tell_stories,
)


def _open(application: Application, campaign: str, details: dict[str, object]) -> Stage:
    """Found a demo campaign, or take up the one that is there. A real campaign at its address is never touched."""
    if application.ledger.exists(campaign):
        application.publish(campaign)
        with application.read(campaign) as reader:
            if application.accounts.setting(campaign, "demo") is None:
                raise Refused("not_the_demo", f"The address {campaign} belongs to {reader.name}, a real campaign.")
    else:
        application.found(campaign, details)
        application.accounts.set(campaign, "demo", OPENS - 1)
    # The demo must not wait for a worker that may not be running.
    return Stage(application.waking(working_at_once()), campaign)


def stage_expedition(application: Application) -> int:
    """Play the Violet Flower demo unless it is there already, and return its moderator's id."""
    stage = _open(application, EXPEDITION, {"name": "The Ninefold Delta", "year": 1, "game": "violet-flower"})
    if application.accounts.setting(EXPEDITION, "demo") < OPENS:
        application.accounts.set(EXPEDITION, "demo", OPENS)
        expedition.walk_the_violet_flower(stage)
    stage.catch_up()
    return stage.moderator


def demo_player(application: Application) -> int:
    """The member of the dynasty demo whom a visitor is invited to play."""
    return int(application.accounts.setting(CAMPAIGN, VISITOR) or Stage(application).member("Player 1"))


def stage_demo(application: Application, years: int = YEARS) -> int:
    """Play the dynasty demo unless it is there already, and return its moderator's id."""
    game = laid_over(rules_of(DEFAULT_GAME), {"majority": 18, "words": {"currency": "silver"}})
    stage = _open(application, CAMPAIGN, {"name": "The Felt Throne", "year": OPENS, "game": game})
    # The setting holds the last year whose scenes were begun, so that an interrupted demo takes up from there.
    while application.accounts.setting(CAMPAIGN, "demo") < OPENS + years:
        if application.accounts.setting(CAMPAIGN, "demo") == stage.year:
            stage.act("advance", from_year=stage.year, carry_over=True)
        application.accounts.set(CAMPAIGN, "demo", stage.year)
        for scene in SCENES:
            scene(stage)
    stage.catch_up()
    return stage.moderator


def stage_all(application: Application, url: str) -> str:
    """Play both campaigns, and return the lines that tell a visitor where to go."""
    moderator, guide = stage_demo(application), stage_expedition(application)

    def issue(campaign: str, member: int, kind: Kind) -> str:
        """The visitor is this member, so nobody needs a warning that someone else can sign in as them."""
        return application.accounts.issue(campaign, member, kind, by=member)

    ways_in = {
        "Explore the demo": f"{url}/c/{CAMPAIGN}",
        "Act as its moderator": f"{url}/sign-in/{issue(CAMPAIGN, moderator, 'link')}",
        "Or as one of its players": f"{url}/sign-in/{issue(CAMPAIGN, demo_player(application), 'link')}",
        "Or through the API": f"Authorization: Bearer {issue(CAMPAIGN, moderator, 'token')}",
        "Explore Violet Flower": f"{url}/c/{EXPEDITION}",
        "Moderate Violet Flower": f"{url}/sign-in/{issue(EXPEDITION, guide, 'link')}",
    }
    return "\n".join(f"{label + ':':<27}{way}" for label, way in ways_in.items())
