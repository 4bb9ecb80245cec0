"""What the subject `yearly_tables` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.lifecycle.module import LIFECYCLE
from domain.yearly_tables import ending, engine_2, tables

SUBJECT = Subject(
    module=LIFECYCLE,
    files=(ending, engine_2, tables),
    purposes={"table": Purpose(takes_modifiers=True, overruled_alone=True, assets_under="plague")},
    other_risks=(tables.yearly_risks,),
)
