"""What the subject “intrigue” adds to lists, notices and reports."""

from projections.intrigue import notices
from projections.intrigue.holdings import captives, items
from projections.intrigue.lists import plots
from projections.reading.listings import Listing
from projections.reading.subjects import Subject

SUBJECT = Subject(
    lists=(
        Listing(items, "id", "name", "use", "bonus", "holder_name"),
        Listing(captives, "id", "name", "captor_name", "since", "why", "ransom"),
        Listing(plots, "id", "frozen_at", "name", "standing", "kill", "escape", "hindrances"),
    ),
    awaiting=(notices.invitations_to_plot, notices.ransoms),
    inbox=(notices.plots_to_rule_on, notices.captives_that_nobody_holds),
    headlines={"plotters_exposed": 70, "attempt_made": 55, "captured": 30},
    follow_ups=("army_shaken", "master_named"),
    lesser=("item_passed", "ware_bought", "ware_stocked"),
    killings=("attempt_made",),
)
