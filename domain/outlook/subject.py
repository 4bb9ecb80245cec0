"""What the subject `outlook` adds to the rules."""

from domain.core.parts import Subject
from domain.lifecycle.module import LIFECYCLE

SUBJECT = Subject(module=LIFECYCLE)
