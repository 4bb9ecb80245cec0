"""What people type in a cell. Each reader returns the value, or raises a ValueError that says what to type."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import TypeVar

from formats.spreadsheets.decimals import Doubtful, unmistakable
from formats.spreadsheets.markup import without_markup
from projections.name_keys import name_key

T = TypeVar("T")

NOTHING = {"", "-", "–", "—", "n/a", "none"}
UNKNOWN = {"?", "??", "???", "unknown"}
BLANKS = NOTHING | UNKNOWN
YES_OR_NO = {"yes", "y", "true", "x", "no", "n", "false"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_SHEET_ERROR = re.compile(r"#(REF!|N/A|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|SPILL!|CALC!|FORMULA!)")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,. '])\d{3}(\1\d{3})*")
_WITH_A_FRACTION = re.compile(
    r"(?P<whole>[+-]?(?:\d+|\d{1,3}(?P<group>[,. '])\d{3}(?:(?P=group)\d{3})*))(?P<mark>[.,])(?P<fraction>\d+)"
)
_NUMBER = re.compile(r"[+-]?\d{1,20}(\.\d{0,20})?(e[+-]?\d{1,2})?")
_DEATH = re.compile(
    r"(?:dead|deceased|died|killed(?: in (?:action|battle))?|k\.?i\.?a\.?|slain|murdered|executed|d\.|[†✝])"
    r"[ :,(]*(?:in |[-–] )?(?P<year>.{0,30}?\d.{0,30}?)?\)?",
    re.IGNORECASE,
)
_SKILL = r"[^\W\d]+(?:[ '’-][^\W\d]+){0,4}"
_AGE_WORDS = re.compile(r"^aged? | ?(years?|yrs?\.?|y|y/?o|y\.o\.|months?)( old)?$")


def looks_like_formula(text: str) -> bool:
    return text.startswith(tuple("=+-@＝＋－＠"))


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    misread = looks_like_formula(bare) or bare.lower() in BLANKS or _SHEET_ERROR.fullmatch(bare)
    return bool(bare and (misread or without_markup(bare) != bare))


def guarded(text: str) -> str:
    """As in a spreadsheet, an apostrophe marks text that would otherwise be taken for something else."""
    return f"'{text}" if _needs_guard(text) else text


def tidy(cell: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    line = " ".join(unicodedata.normalize("NFC", cell).split())
    return _CONTROL.sub("\ufffd", line).strip("\u200b\ufeff")


def key(text: str) -> str:
    """The same for every spelling of a heading or keyword."""
    return re.sub(r"[\W_]+", " ", name_key(text)).strip()


def plain(cell: str) -> str:
    """Without pasted formatting, unless an apostrophe marks the cell as meant to the letter."""
    return cell if cell.startswith("'") else without_markup(cell)


def text(cell: str) -> str:
    if cell == "#FORMULA!":
        raise ValueError("This formula has never been worked out. Open the file in a spreadsheet, and save it again.")
    if _SHEET_ERROR.fullmatch(cell):
        raise ValueError(f"{cell} is a spreadsheet's error. Mend the formula, or type the value.")
    if "\ufffd" in cell:
        raise ValueError(f"{cell} has a control character or a damaged one, shown as \ufffd. Type it again.")
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell


def optional(read: Callable[[str], T]) -> Callable[[str], T | None]:
    return lambda cell: None if cell.lower() in BLANKS else read(cell)


def _in_doubt(cell: str) -> ValueError:
    thousands, fraction = re.sub("[.,]", "", cell), cell.replace(",", ".").rstrip("0")
    mark = "comma" if "," in cell else "point"
    fraction = unmistakable(fraction).rstrip(".")
    return ValueError(f"{cell} may have a decimal {mark} or a thousands {mark}. Type {thousands} or {fraction}.")


def _digits(cell: str) -> str:
    if isinstance(cell, Doubtful):
        if cell.number is None:
            raise _in_doubt(cell)
        cell = cell.number
    return unicodedata.normalize("NFKC", cell).lower().replace("−", "-").replace("–", "-").replace("’", "'")


def _with_a_point(typed: str) -> str:
    """`1.200,5` and `1,200.5` are both `1200.5`."""
    found = _WITH_A_FRACTION.fullmatch(typed)
    if not found or found["group"] == found["mark"]:
        return typed
    return f"{found['whole'].replace(found['group'] or ' ', '')}.{found['fraction']}"


def whole(cell: str) -> int:
    typed = _digits(cell)
    if grouped := _GROUPED.fullmatch(typed):
        if grouped[1] == "." and typed.count(".") == 1:
            raise _in_doubt(cell)
        typed = typed.replace(grouped[1], "")
    typed = _with_a_point(typed)
    if not _NUMBER.fullmatch(typed) or (number := Decimal(typed)) != int(number):
        raise ValueError(f"{cell} is not a whole number.")
    return int(number)


def amount(cell: str) -> str:
    """A number that may have a fraction, out of the spellings that spreadsheets give it. The rest is left as typed."""
    typed = _digits(cell)
    if _GROUPED.fullmatch(typed):
        return str(whole(cell))
    typed = _with_a_point(typed)
    return f"{Decimal(typed).normalize():f}" if _NUMBER.fullmatch(typed) else typed


class Dated(str):
    """A year as it was typed. What it means depends on the campaign's calendar: see `years.py`."""


def choice(meanings: Mapping[T, str]) -> Callable[[str], T]:
    """Each value with its spellings, separated by commas. Messages offer the first."""
    spellings = {key(word): value for value, words in meanings.items() for word in words.split(",")}
    offered = ", ".join(words.split(",")[0] for words in meanings.values())

    def read(cell: str) -> T:
        if not key(cell) or key(cell) not in spellings:
            raise ValueError(f"{cell} is not understood. Type one of: {offered}.")
        return spellings[key(cell)]

    return read


sex = choice({"F": "F,female,woman,girl,w", "M": "M,male,man,boy", None: "U,x,other"})
role = choice({"main": "main,main character,pc,primary", "auxiliary": "auxiliary,auxiliary character,aux,npc"})
_yes_or_no = choice({True: "yes,y,true,1,x", False: "no,n,false,0"})
_living = choice({True: "alive,living,yes,y,true,1", False: "dead,deceased,died,no,n,false,0"})


def yes(cell: str) -> bool:
    return cell in ("✓", "✔", "✅") or _yes_or_no(cell)


def age(cell: str) -> int:
    typed = cell.lower()
    if typed in ("newborn", "new born", "new-born"):
        return 0
    try:
        return whole(_AGE_WORDS.sub("", typed)) // (12 if "month" in typed else 1)
    except ValueError:
        raise ValueError(f"{cell} is not a whole number of years. Type one such as 45, or leave it empty.") from None


def death(cell: str) -> Dated | bool:
    """A year, or whether they have died at all."""
    if told := _DEATH.fullmatch(cell):
        return Dated(told["year"]) if told["year"] else True
    if cell.lower() in UNKNOWN | {"yes"}:
        return True
    return False if cell.lower() in NOTHING | {"alive", "living", "no"} else Dated(cell)


def living(cell: str) -> Dated | bool:
    """Whether they live, or else the year in which they died, as in `Deceased (1199)`."""
    if told := _DEATH.fullmatch(cell):
        return Dated(told["year"]) if told["year"] else False
    return _living(cell)


def levels(skill_called: Callable[[str], str], cell: str) -> dict[str, int]:
    """Such as `Melee 3, Spy +2` or `3 melee; 2 spy`."""
    found: dict[str, int] = {}
    for part in filter(None, map(str.strip, re.split(rf"[,;/|]|(?<=\d) (?={_SKILL}[ :=+]+\d)", cell))):
        given = re.fullmatch(rf"(?P<a>{_SKILL})[ :=+(]*(\d{{1,3}})\)?|\+?(\d{{1,3}}) ?(?P<b>{_SKILL})", part)
        if not given:
            raise ValueError(f"{part} is not a skill and its level. Type each name and then its level, with commas.")
        if (skill := skill_called(name := given["a"] or given["b"])) in found:
            raise ValueError(f"{name.title()} is given twice.")
        found[skill] = int(given[2] or given[3])
    return found
