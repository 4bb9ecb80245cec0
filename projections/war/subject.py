"""What the subject “war” adds to lists, notices and reports."""

from domain.war.battles import Battle
from domain.war.calling import Call, VassalCalled
from domain.war.wars import War
from projections.reading.listings import Listing
from projections.reading.subjects import Story, Subject
from projections.war import notices, readiness
from projections.war.lists import armies, battle_odds, battles, land_under_siege, levies, story_of_battle, wars
from projections.war.vassals import cost_of_call, war_vassals

SUBJECT = Subject(
    lists=(
        Listing(wars, "id", "name", "declared_by", "against", "began", "ended"),
        Listing(
            battles,
            "id",
            "name",
            "year",
            "attacker_name",
            "defender_name",
            "warriors",
            "status",
            "winner_name",
            "losses",
        ),
        Listing(
            armies, "id", "name", "lord_name", "commander_name", "warriors", "place_name", "bound_for", "days", "upkeep"
        ),
        Listing(levies),
        Listing(battle_odds),
        Listing(war_vassals),
    ),
    awaiting=(notices.battles, notices.armies_at_peace, notices.land_at_stake),
    inbox=(notices.battles_to_fight, notices.calls_to_captives),
    able_to={"raise_army": readiness.able_to_raise, "march_army": readiness.able_to_march},
    concerns=(notices.own_wars,),
    not_news=(VassalCalled.TYPE,),
    offer_answers={Call.KIND: notices.send_only_some, War.KIND: notices.see_the_war},
    offer_notes=(land_under_siege, cost_of_call),
    life_events=("battle_ended", "war_declared", "war_ended", "wounded_in_battle"),
    headlines={
        "battle_ended": 85,
        "war_declared": 80,
        "war_ended": 70,
        "armies_met": 65,
        "territory_looted": 50,
        "siege_laid": 45,
        "walls_assaulted": 45,
    },
    lesser=(
        "armies_joined",
        "army_led",
        "army_split",
        "battle_fell_due",
        "clash_fought",
        "levy_set",
        "march_ordered",
        "rider_left",
        "side_ready",
        "vassal_called",
        "warriors_travelled",
    ),
    stories=(Story("battles", Battle, story_of_battle),),
)
