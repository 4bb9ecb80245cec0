"""A title as it is written beside a person's name, in a sheet or a family tree."""

import re

from domain.dynasty.people import Sex
from domain.titles.forms import COUNTERPARTS, usual_form
from domain.titles.titles import Title

_FORM_OF = re.compile(r"(.+) \(form of (.+)\)")


def title_cell(held: Title, sex: Sex | None) -> str:
    """Worded for its bearer. The title's own name follows where an import could not work it out."""
    form = held.worded_for(sex)
    usual = sex is None or form == usual_form(held.name, sex)
    reversible = held.name in (form, *(usual_form(form, each) for each in COUNTERPARTS))
    return form if usual and reversible else f"{form} (form of {held.name})"


def form_and_name(cell: str) -> tuple[str, str | None]:
    """What the bearer is called, and the title's own name if the cell gives it."""
    found = _FORM_OF.fullmatch(cell)
    return (found[1], found[2]) if found else (cell, None)
