"""What the subject `formulas` adds to the rules."""

from domain.core.parts import Subject
from domain.formulas.checking import definition_flaws

SUBJECT = Subject(game_flaws=(definition_flaws,))
