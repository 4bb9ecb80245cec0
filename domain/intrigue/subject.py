"""What the subject `intrigue` adds to the rules."""

from domain.core.opened import Opening
from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.intrigue import (
    attempt,
    battlefield,
    bonds,
    captivity,
    declarations,
    filing,
    items,
    judging,
    overruling,
    plots,
    prison,
    questioning,
    sealed_stubs,
    sheets,
    shop,
    unsealing,
)
from domain.intrigue.module import INTRIGUE

SUBJECT = Subject(
    module=INTRIGUE,
    files=(
        attempt,
        battlefield,
        captivity,
        declarations,
        filing,
        items,
        judging,
        plots,
        prison,
        questioning,
        sealed_stubs,
        shop,
        unsealing,
    ),
    sheets=(sheets.ItemEntry, sheets.CaptiveEntry),
    purposes={
        "assassination": Purpose(takes_modifiers=True, against=True),
        "escape": Purpose(takes_modifiers=True, assets_under="assassination_escape"),
        "questioning": Purpose(takes_assets=True),
        "prison_escape": Purpose(takes_modifiers=True, assets_under="prison_break"),
    },
    sealed_stubs=(sealed_stubs.an_attempt,),
    openings={plots.Plot.KIND: Opening((plots.PlotFiled, plots.PlotChanged), sealed_stubs.agrees_with_its_attempt)},
    replay_bars=(filing.same_plot,),
    bonds=bonds.BONDS,
    what_stays=(overruling.what_stays,),
)
