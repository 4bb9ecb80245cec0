"""A title as it is written beside a person's name, in a sheet or a family tree."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from domain.core.sheets import Position
from domain.core.state import State
from domain.dynasty.people import Character, Sex
from domain.dynasty.regnal_numbers import IN_WORDS
from domain.titles.forms import COUNTERPARTS, usual_form
from domain.titles.ranks import RANK_BY_WORD
from domain.titles.titles import Tenure, Title, in_order
from formats.drafts import StatedTitle
from formats.reports import Place
from formats.spreadsheets.years import Years

_FORM_OF = re.compile(r"(.+) \(form of (.+)\)")
# The wide form stands for a semicolon inside a name, because the usual one separates titles.
_SEMICOLON = "\uff1b"
_TITLE_WORDS = {*RANK_BY_WORD, *COUNTERPARTS["F"], *COUNTERPARTS["M"], "warden", "protector", "defender", "regent"}
_ADJECTIVES = {"high", "grand", "great", "crown", "holy", "roman"}
_JOINT = re.compile(r"(,? (?:and|&) |, ?)(?![^(]*\))")
_MAY_BE_A_TITLE = re.compile(r"(?!the |of )(?:\S+ ){1,3}of ", re.IGNORECASE)
# Here the ordinal names the post, and does not count its holders.
_NUMBERED_POST = re.compile(r" of the (?:admiralty|treasury|bedchamber|blood)\b", re.IGNORECASE)
_YEAR = r"(?:(?:ca?\.|~) ?)?\d{1,5}(?: ?(?-i:[A-Z][A-Z.]{0,5}))?"
_REIGN = re.compile(
    rf"(?P<text>.+?)(?:,? ?[(\[]|[,:]? )(?:r\. ?|reigned |ruled )?(?:(?:since|from) (?P<since>{_YEAR})|"
    rf"(?:until|till) (?P<until>{_YEAR})|(?:from )?(?:(?P<began>{_YEAR})|\?)(?: ?[-–—] ?| to )"
    rf"(?:(?P<ended>{_YEAR})|\?|present|now|current|date)? ?)[)\]]?",
    re.IGNORECASE,
)
_OTHER_YEARS = re.compile(r"[(\[][^)\]]*\d{3}")


class Reign(NamedTuple):
    text: str
    # As typed.
    began: str | None = None
    ended: str | None = None

    def years(self, years: Years, place: Place, typed: str) -> tuple[int | None, int | None]:
        began, ended = (years.read(year, place) if year else None for year in (self.began, self.ended))
        if began is not None and ended is not None and ended < began:
            raise ValueError(f"The years of “{typed}” end before they begin. Write both in full, earliest first.")
        return began, ended


def title_cell(held: Title, sex: Sex | None) -> str:
    """Worded for its bearer. The title's own name follows where an import could not work it out."""
    form = held.worded_for(sex)
    usual = sex is None or form == usual_form(held.name, sex)
    reversible = held.name in (form, *(usual_form(form, each) for each in COUNTERPARTS))
    return (
        form
        if usual and reversible and _reads_as_itself(form)
        else f"{form} (form of {held.name})".replace(";", _SEMICOLON)
    )


def titles_held(position: Position) -> dict[int, list[str]]:
    """By character. The living are given the titles that they hold, and the dead those that they died with."""
    titles, borne = {held.id: held for held in position.all(Title)}, defaultdict[int, dict[str, None]](dict)
    for tenure in position.all(Tenure):
        holder = position.one(Character, tenure.holder)
        if tenure.ended_by in (None, "death") and holder.alive != bool(tenure.ended_by):
            borne[holder.id][title_cell(titles[tenure.title_id], holder.sex)] = None
    return {id: list(cells) for id, cells in borne.items()}


def every_reign(position: Position) -> Iterator[tuple[int, StatedTitle]]:
    titles = {held.id: held for held in position.all(Title)}
    for tenure in in_order(position.all(Tenure)):
        name = title_cell(titles[tenure.title_id], position.one(Character, tenure.holder).sex)
        yield tenure.holder, StatedTitle(name, tenure.began, tenure.ended)


def as_exported(state: State, person: Character, typed: list[str]) -> list[str]:
    """Another form of a title that they hold is no edit."""
    theirs = [state[Title][tenure.title_id] for tenure in state[Tenure].where("holder", person.id)]
    shown = {form: title_cell(held, person.sex) for held in theirs for form in held.forms}
    return sorted({name if name in shown.values() else shown.get(name, name) for name in typed})


def form_and_name(cell: str) -> tuple[str, str | None]:
    """What the bearer is called, and the title's own name if the cell gives it."""
    found = _FORM_OF.fullmatch(cell.replace(_SEMICOLON, ";"))
    return (found[1], found[2]) if found else (cell, None)


def reigns_in(cell: str) -> list[Reign]:
    """Each title in the text, without the years or the ordinal of this holder. A doubt is a ValueError."""
    return (
        [Reign(cell)]
        if form_and_name(cell)[1]
        else [reign_in(text) for part in cell.split(";") for text in _titles_in(part.strip())]
    )


def _reads_as_itself(text: str) -> bool:
    try:
        return reigns_in(text) == [Reign(text)]
    except ValueError:
        return False


def _begins_a_title(text: str) -> bool:
    words = (word for word in re.split(r"[ -]", text.casefold()) if word not in _ADJECTIVES and word not in IN_WORDS)
    return next(words, "") in _TITLE_WORDS


def _titles_in(cell: str) -> list[str]:
    """The King of England, Scotland and Ireland has one title, and the King of England, Lord of Ireland has two."""
    first, *rest = _JOINT.split(cell)
    titles = [first]
    for joint, text in zip(rest[::2], rest[1::2], strict=True):
        if _begins_a_title(text) and ("," in joint or " of " in titles[-1]):
            titles.append(text)
        elif "," in joint and _MAY_BE_A_TITLE.match(text):
            raise ValueError(
                f"It is not clear whether the comma before “{text}” begins another title. Put a semicolon between "
                "titles, or take the comma out."
            )
        else:
            titles[-1] += joint + text
    return [text for text in titles if text]


def reign_in(text: str) -> Reign:
    """One title, without the years or the ordinal of this holder."""
    began = ended = None
    if found := _REIGN.fullmatch(text):
        text, began, ended = found["text"], found["began"] or found["since"], found["ended"] or found["until"]
    if _OTHER_YEARS.search(text):
        raise ValueError(
            f"It is not clear when “{text}” was held. Write the years as (1140–1180) or (since 1180), and write the "
            "title again for a second reign."
        )
    nth, _, rest = text.partition(" ")
    counts = nth.casefold() in IN_WORDS and " " in rest and not _NUMBERED_POST.search(rest)
    if counts and (_begins_a_title(rest) or (nth[0].isdigit() and " of " in rest)):
        text = rest
    return Reign(text, began, ended)
