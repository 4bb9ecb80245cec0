"""What the subject `ties` adds to the rules."""

from domain.core.parts import Subject
from domain.ties import betrothals, betrothing, bonds, dowries, sheets, wards
from domain.ties.module import TIES

SUBJECT = Subject(
    module=TIES,
    files=(betrothals, betrothing, dowries, wards),
    sheets=(sheets.BetrothalEntry, sheets.WardEntry),
    bars=(betrothing.the_betrothed_marry_no_other,),
    bonds=bonds.BONDS,
)
