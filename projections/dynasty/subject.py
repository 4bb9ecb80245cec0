"""What the subject “dynasty” adds to lists, notices and reports."""

from domain.dynasty.consent import OfferMade
from domain.dynasty.marriage import MarriageProposed
from projections.dynasty.houses import dynasties, succession
from projections.dynasty.notices.family import close_family
from projections.dynasty.notices.houses import name_the_child, own_people, unapproved_auxiliaries, undated, vacant_seats
from projections.dynasty.notices.marriage import refusals
from projections.dynasty.notices.offers import lapsed_offers, open_offers
from projections.dynasty.notices.players import houses_given_up, houses_in_two_hands
from projections.dynasty.notices.successors import bereaved
from projections.dynasty.offers import offers
from projections.dynasty.people import COLUMNS, ancestors, characters, descendants
from projections.reading.listings import Listing
from projections.reading.subjects import Subject

SUBJECT = Subject(
    lists=(
        Listing(dynasties, "id", "name", "seat", "head_name", "law", "living", "treasury", "player_name"),
        Listing(succession, *COLUMNS),
        Listing(offers, "kind", "id", "text"),
        Listing(characters, *COLUMNS),
        Listing(ancestors, "generation", *COLUMNS[:7], "repeated"),
        Listing(descendants, "generation", *COLUMNS[:7], "repeated"),
    ),
    awaiting=(bereaved,),
    questions=(open_offers,),
    inbox=(vacant_seats, houses_in_two_hands, houses_given_up, unapproved_auxiliaries, undated),
    news=(refusals, lapsed_offers),
    concerns=(own_people, close_family),
    life_events=(
        "adopted",
        "character_renamed",
        "died",
        "father_made_known",
        "head_seated",
        "house_joined",
        "legitimised",
        "marriage_ended",
        "married",
        "regency_changed",
    ),
    not_news=(MarriageProposed.TYPE, OfferMade.TYPE),
    news_answers={"born": name_the_child},
    headlines={"house_extinct": 80, "head_seated": 60, "seat_vacated": 60, "house_founded": 45},
    follow_ups=("regency_changed",),
    lesser=("character_created", "character_promoted", "marriage_proposed"),
    preview_weights={"died": 100, "married": 60},
)
