"""What the subject `tables` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.dynasty.module import DYNASTY
from domain.tables import fields, occasions, rolling

SUBJECT = Subject(
    module=DYNASTY,
    files=(occasions, rolling),
    purposes={rolling.PURPOSE: Purpose(takes_modifiers=True, overruled_alone=True, titled=True)},
    bars=(fields.fields_in_use_stay, fields.players_choose_no_modifiers),
    other_risks=(occasions.named_table_risks,),
)
