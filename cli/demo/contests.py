"""In its later years the demo takes up the joust of `crowns`, for challenges and for its tourneys."""

from cli.demo.staging import CAMPAIGN, YEARS, Stage
from domain.campaign.game import HouseRules
from domain.contests.challenging import HoldContest
from domain.dynasty.consent import HeldAction
from domain.game_file.reading import parts_of
from games import rules_of

BEGINS = YEARS - 21


def _take_up_the_joust(stage: Stage) -> None:
    with stage.application.ledger.state(CAMPAIGN) as state:
        own = parts_of(HouseRules.of(state))
    crowns = parts_of(rules_of("crowns"))
    falls = [table for table in crowns["named_tables"] if table["name"] == "A heavy fall"]
    # The steppe has other skills, which stand in for those that the joust names.
    skills = [{"name": "Prowess", "value": "melee"}, {"name": "Vigour", "value": "survival"}]
    parts = {
        "contests": crowns["contests"],
        "named_tables": own["named_tables"] + falls,
        "formulas": own["formulas"] + skills,
        "tourney_tables": {"contests": {"joust": {"bouts": "Joust"}}},
    }
    stage.act("change_game", parts=parts, reason="Travellers from the west have taught the riders a new sport.")


def ride_at_the_tilt(stage: Stage) -> None:
    if stage.elapsed == BEGINS:
        _take_up_the_joust(stage)
    if not BEGINS < stage.elapsed < YEARS or stage.elapsed % 5:
        return
    riders = {person.player: person for person in stage.adults() if person.player and person.approved}
    if len(riders) < 2:
        return
    one, other = stage.whim.sample(list(riders.values()), 2)
    stage.attempt("hold_contest", one.player, contest="Joust", challenger=one.id, opponent=other.id)
    for offer in stage.all(HeldAction):
        if offer.action == HoldContest.NAME:
            stage.attempt("accept_offer", other.player, offer=offer.id)
