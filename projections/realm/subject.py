"""What the subject “realm” adds to lists, notices and reports."""

from projections.reading.listings import Listing
from projections.reading.subjects import Subject
from projections.realm.lists import statement, territories, treasuries
from projections.realm.notices import own_land_and_lieges
from projections.realm.pyramid import dues, grants, tax

SUBJECT = Subject(
    lists=(
        Listing(territories, "id", "name", "source", "yearly_yield", "holder_name", "dynasty_name", "liege_name"),
        Listing(treasuries, "id", "name", "dynasty_name", "balance"),
        Listing(statement, "year", "month", "holder_name", "reason", "other_name", "amount", "balance"),
        Listing(grants, "id", "territory_name", "liege_name", "vassal_name", "share", "powers", "made"),
        Listing(tax, "territory_name", "lord_name", "received", "share", "passed_up", "kept"),
        Listing(dues, "id", "party_name", "direction", "reason", "yearly", "arrears"),
    ),
    concerns=(own_land_and_lieges,),
    headlines={"state_declared": 90},
    follow_ups=("lordship_passed",),
    lesser=(
        "due_paid",
        "estate_in_abeyance",
        "grant_ended",
        "loot_shared",
        "money_inherited",
        "territory_created",
        "territory_passed",
        "vassal_freed",
    ),
)
