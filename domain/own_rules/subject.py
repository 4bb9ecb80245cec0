"""What the subject `own_rules` adds to the rules."""

from domain.core.parts import Subject
from domain.lifecycle.module import LIFECYCLE
from domain.own_rules import replacing

SUBJECT = Subject(module=LIFECYCLE, files=(replacing,))
