"""What the subject “intrigue” adds to lists, notices and reports."""

from domain.intrigue.plots import PlotClosed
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
    news=(notices.lapsed_plots,),
    concerns=(notices.own_plots,),
    news_answers={PlotClosed.TYPE: notices.see_the_plot},
    life_events=(
        "attempt_made",
        "captive_inherited",
        "captivity_ended",
        "captured",
        "plotters_exposed",
        "ransom_demanded",
    ),
    headlines={"plotters_exposed": 70, "attempt_made": 55, "captured": 30},
    follow_ups=("army_shaken", "master_named"),
    lesser=("item_passed", "ware_bought", "ware_stocked"),
    killings=("attempt_made",),
)
