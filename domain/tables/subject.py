"""What the subject `tables` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.dynasty.module import DYNASTY
from domain.tables import (
    asking,
    costs,
    debts,
    delays,
    effects,
    fields,
    groups,
    risks,
    rolling,
    secret_costs,
    secret_rolls,
)

SUBJECT = Subject(
    module=DYNASTY,
    files=(asking, costs, delays, effects, groups, rolling, secret_costs, secret_rolls),
    purposes={
        rolling.PURPOSE: Purpose(
            takes_modifiers=True, overruled_alone=True, titled=True, assets_under="the name of the table"
        ),
        rolling.AMOUNTS: Purpose(overruled_alone=True, titled=True),
    },
    bars=(fields.fields_in_use_stay, fields.players_choose_no_modifiers),
    postludes=(secret_rolls.changes_to_fields,),
    other_risks=(risks.named_table_risks,),
    bonds=debts.BONDS,
)
