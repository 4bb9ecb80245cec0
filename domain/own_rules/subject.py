"""What the subject `own_rules` adds to the rules."""

from domain.core.parts import Subject
from domain.lifecycle.module import LIFECYCLE
from domain.own_rules import engine_2

SUBJECT = Subject(module=LIFECYCLE, files=(engine_2,))
