"""What the subject `titles` adds to rosters and family trees."""

from functools import partial

from domain.titles.module import TITLES
from formats.person_columns import PersonColumn, mark, words
from formats.spreadsheets.cells import optional
from formats.spreadsheets.list_cells import names_in
from formats.spreadsheets.tables import Column
from formats.subjects import Subject
from formats.titles import borne_titles, title_cells

GUIDE = """## Titles in a person's row

| You type | Regnal reads |
|---|---|
| `King of Scots` and `Queen of Scots`, or `1st Duke of Norfolk` and `2nd Duke of Norfolk` | One title |
| `Tsar of Russia (1140–1180)`, or `(since 1180)` | The title, held in those years |
| `Khaleesi (form of Khal)` | The title Khal, with that form for this person's sex |
| `Prince`, for several living people | A form of address. It is left out with a warning |

If a married couple both bear a title, the one who descends more closely from its other holders gets it, or else the
man. Regnal guesses each title's rank and how it is inherited, and the check shows you its guesses. To decide these
yourself, use the sheet Titles."""

SUBJECT = Subject(
    module=TITLES,
    columns={
        borne_titles.COLUMN: PersonColumn(
            Column(optional(partial(names_in, commas=False)), "title,titles", several=True),
            "if used",
            listed=title_cells.titles_held,
            respelt=title_cells.as_exported,
            instead="Use the action Confer title for this.",
            about="A living person holds these titles, and a dead person is a past holder.",
        ),
        "disinherited": PersonColumn(Column(mark), "if used", about="Yes or no."),
        "abdicated": PersonColumn(
            Column(mark), "if used", instead="Use the action Abdicate or Reinstate for this.", about="Yes or no."
        ),
        "vow": PersonColumn(Column(words, "vows"), "if used", about="The order that they have sworn to."),
    },
    complete=borne_titles.gather_titles,
    in_a_tree=title_cells.every_reign,
    guide=GUIDE,
)
