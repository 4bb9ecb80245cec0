"""What the subject `titles` adds to the rules."""

from domain.core.parts import Subject
from domain.titles import (
    cadets,
    conferring,
    explaining,
    fealty,
    lands,
    passing,
    sheets,
    stepping_aside,
    swearing,
    titles,
    tribute,
)
from domain.titles.module import TITLES

SUBJECT = Subject(
    module=TITLES,
    files=(cadets, conferring, explaining, fealty, lands, passing, stepping_aside, swearing, titles, tribute),
    sheets=(sheets.TitleEntry, sheets.PastHolderEntry, sheets.FealtyEntry),
    bars=(stepping_aside.the_vowed_do_not_marry,),
    own_interest=(titles.names_own_title,),
)
