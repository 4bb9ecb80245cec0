"""The columns of the People sheet. Each says how it is imported, exported and updated."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, Literal, NamedTuple

from domain.core.sheets import Position
from domain.core.state import State
from domain.dynasty.people import Character
from domain.dynasty.regnal_numbers import IN_WORDS
from domain.dynasty.sheets import PLAYER
from formats.spreadsheets import cells
from formats.spreadsheets.cells import choice, optional
from formats.spreadsheets.list_cells import on_one_line
from formats.spreadsheets.tables import Column

words, number, mark, year = optional(cells.text), optional(cells.whole), optional(cells.yes), optional(cells.Dated)


class PersonColumn(NamedTuple):
    reading: Column
    # Where an export puts it. With None it is only read, and an update does not read it either.
    exported: Literal["before skills", "after skills", "if used"] | None = None
    # It names people, a house or a player.
    names: bool = False
    # The attribute of `Character` that it shows, if that has another name.
    attribute: str = ""
    # In place of an attribute: the list in each character's cell, by their id.
    listed: Callable[[Position], dict[int, list[str]]] | None = None
    # Gives such a list as an export would have spelt it, so that another spelling is no edit.
    respelt: Callable[[State, Character, list[str]], list[str]] | None = None
    # If it is given, only a workbook has the column, and only when this is true of someone.
    needed_for: Callable[[Character], bool] | None = None
    # If an update cannot change it: what to do instead.
    instead: str = ""
    # What to type in it, for the reference of sheets.
    about: str = ""


def several(read: Callable[[str], Any], headings: str = "", vague: bool = False) -> Column:
    """A column whose cells list several things, on one line or on a line each."""
    return Column(lambda cell: read(on_one_line(cell)), headings, vague=vague, several=True)


def _birth_order(cell: str) -> int:
    """Such as 2, 2nd or second."""
    with suppress(ValueError):
        if (place := IN_WORDS.get(cell.lower()) or cells.whole(cell)) > 0:
            return place
    raise ValueError(f"{cell} is not a place among siblings. Type 1 for the eldest, 2 for the next, and so on.")


_origin = choice({"born": "born", "imported": "imported", "created": "created", "wed": "wed"})
_FIRST: Final = "before skills"
_LATER: Final = "after skills"
_HISTORY = "This follows from how they came into the game, and cannot be changed. Put back what the cell held."

USUAL = {
    "id": PersonColumn(
        Column(cells.text, "ref,character id,person id,#"),
        _FIRST,
        about="Any text that identifies the person. Without it, Regnal makes an id from the name, house and birth "
        "year.",
    ),
    "name": PersonColumn(
        Column(cells.text, "character,character name,full name,first name,given name,person", required=True),
        _FIRST,
        about="The person's name, of up to 120 characters.",
    ),
    "sex": PersonColumn(Column(optional(cells.sex), "gender,m/f,f/m"), _FIRST, about="`F` or `M`."),
    "born": PersonColumn(
        Column(year, "birth,birth year,year of birth,year born,birth date,date of birth,dob,yob"),
        _FIRST,
        about="A year or a date. Someone with no birth year takes no rolls until you give them one.",
    ),
    "age": PersonColumn(
        Column(optional(cells.age), "current age,years old"),
        about="Such as `45`. For the dead, give the age at death. If it disagrees with `born`, that column wins.",
    ),
    "died": PersonColumn(
        Column(cells.death, "death,death year,year of death,year died,death date,date of death,dod"),
        _FIRST,
        about="A year or a date, or `dead` if the year is unknown.",
    ),
    "alive": PersonColumn(
        Column(optional(cells.living), "living,status", vague=True), about="Yes or no. It can stand in for `died`."
    ),
    "dead": PersonColumn(Column(mark, "deceased"), about="Yes or no. It can stand in for `died`."),
    "dynasty": PersonColumn(
        Column(words, "house,family,clan,house name,dynasty name,family name,surname,last name"),
        _FIRST,
        names=True,
        about="A new name founds a house. The first person in its senior line becomes its head.",
    ),
    "father": PersonColumn(
        Column(words, "father id,father name,father's name,dad"), _FIRST, names=True, about="One person."
    ),
    "mother": PersonColumn(
        Column(words, "mother id,mother name,mother's name,mum,mom"), _FIRST, names=True, about="One person."
    ),
    "parents": PersonColumn(
        several(words, "parent,child of"), about="The father and the mother, if they have no columns of their own."
    ),
    "spouse": PersonColumn(
        several(words, "spouses,spouse id,spouse name,married to,partner,consort,husband/wife,wife/husband"),
        _FIRST,
        names=True,
        about="A marriage need only be in one partner's row.",
    ),
    "player": PersonColumn(
        Column(words, PLAYER.headings),
        _FIRST,
        names=True,
        about="The player's name. A new name becomes a member of the campaign.",
    ),
    "role": PersonColumn(
        Column(optional(cells.role), "character type,main/aux", vague=True),
        _FIRST,
        about="`main` or `auxiliary`. By default, anyone with skills is a main character.",
    ),
    "divorced": PersonColumn(
        several(words, "divorced from,former spouse,former spouses,ex spouse"),
        _LATER,
        names=True,
        instead="For a divorce, take the name out of the spouse column. Past divorces stay on the record.",
        about="The person's former spouses.",
    ),
    "adopter": PersonColumn(
        Column(words, "adopted by"), _LATER, names=True, about="The person who adopted this character."
    ),
    "heir": PersonColumn(
        Column(words, "designated heir"),
        _LATER,
        names=True,
        about="The person whom this character has chosen as their heir.",
    ),
    "legitimate": PersonColumn(Column(mark, "trueborn"), _LATER, about="Yes or no. The default is yes."),
    "bastard": PersonColumn(Column(mark, "illegitimate"), about="Yes or no. It is the opposite of `legitimate`."),
    "barren": PersonColumn(Column(mark, "infertile"), _LATER, about="Yes for someone who can have no children."),
    "defect": PersonColumn(
        Column(mark, "birth defect"),
        _LATER,
        instead="A birth defect comes from a roll. Dispute that roll.",
        about="Yes for someone who has a birth defect.",
    ),
    "exempt": PersonColumn(
        Column(mark), _LATER, about="Yes for someone who takes no automatic rolls, such as those for old age."
    ),
    "approved": PersonColumn(
        Column(mark), _LATER, about="No for someone who cannot inherit until a moderator approves them."
    ),
    "cause_of_death": PersonColumn(Column(words, "death cause,manner of death"), _LATER, about="Any text."),
}
# These give way to a campaign's own field of the same name, and so do the columns that subjects add.
PARTICULARS = {
    "name_suffix": PersonColumn(Column(words, "suffix"), about="Anything that follows the name, such as `Sr.`"),
    "birth_order": PersonColumn(
        Column(optional(_birth_order), "order of birth", vague=True),
        "if used",
        instead="Use the action Reorder siblings for this.",
        about="`1` for the eldest sibling, and so on. Siblings who were born in one year are ordered by their full "
        "dates, then by this column, and then by their rows. To add another such sibling later, list the "
        "others again with their dates.",
    ),
    # Many rosters have a column Origin, for a place of birth, so this one has another heading.
    "came_in_as": PersonColumn(
        Column(optional(_origin)),
        "if used",
        attribute="origin",
        needed_for=lambda person: person.origin != "imported",
        instead=_HISTORY,
        about="How they entered the game: `born`, `imported`, `created` or `wed`. Exports fill it in.",
    ),
    "spared_childhood": PersonColumn(
        Column(mark),
        "if used",
        needed_for=lambda person: person.spared_childhood != (person.role == "main"),
        instead=_HISTORY,
        about="Yes for someone who skips the childhood rolls. Exports fill it in.",
    ),
}
