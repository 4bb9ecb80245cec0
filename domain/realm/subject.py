"""What the subject `realm` adds to the rules."""

from domain.core.parts import Subject
from domain.realm import (
    abeyance,
    bonds,
    conquest,
    dues,
    grants,
    inheritance,
    loot,
    sheets,
    tax,
    tenure,
    territories,
    treasury,
)
from domain.realm.module import REALM

SUBJECT = Subject(
    module=REALM,
    files=(abeyance, conquest, dues, grants, inheritance, loot, tax, tenure, territories, treasury),
    sheets=(sheets.GameEntry, sheets.TerritoryEntry, sheets.GrantEntry, sheets.BalanceEntry),
    own_interest=(tenure.names_own_land,),
    bonds=bonds.BONDS,
)
