"""What the subject `campaign` adds to the rules."""

from domain.campaign import game, house_rules, months, opening, order, releasing, turn
from domain.core.parts import Subject

SUBJECT = Subject(files=(game, house_rules, months, opening, releasing, turn), aftermath=(order.aftermath,))
