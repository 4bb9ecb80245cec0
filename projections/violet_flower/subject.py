"""What the subject “violet_flower” adds to lists, notices and reports."""

from projections.reading.listings import Listing
from projections.reading.subjects import Subject
from projections.violet_flower import notices
from projections.violet_flower.encounters import attacks, encounters
from projections.violet_flower.heroes import expedition_gear, guidestone_visits, heroes

SUBJECT = Subject(
    lists=(
        Listing(encounters, "id", "name", "year", "round", "turn", "ended", "waiting_for"),
        Listing(attacks, "round", "attacker_name", "target_name", "state", "damage", "roll"),
        Listing(guidestone_visits, "year", "day", "visitor_name", "guidestone_name", "echo", "status", "power"),
        Listing(heroes, "id", "name", "stage", "player_name", "sign", "hit_dice", "hit_points", "armour_class", "jade"),
        Listing(expedition_gear),
    ),
    awaiting=(notices.turns_to_fight,),
    inbox=(notices.fights_that_wait,),
    concerns=(notices.own_heroes,),
    preview_weights={"fighter_died": 70, "hero_fell": 70},
)
