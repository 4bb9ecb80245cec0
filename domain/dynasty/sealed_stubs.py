"""A true father in a public log. Nothing was public before he was unsealed, so there is nothing to contradict."""

from domain.core.opened import OPENINGS, Opening
from domain.dynasty.parentage import Paternity, TrueFatherNamed

OPENINGS[Paternity.KIND] = Opening((TrueFatherNamed,))
