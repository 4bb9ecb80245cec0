"""What the subject `titles` adds to rosters and family trees."""

from functools import partial

from domain.titles.module import TITLES
from formats.person_columns import PersonColumn, mark, words
from formats.spreadsheets.cells import optional
from formats.spreadsheets.list_cells import names_in
from formats.spreadsheets.tables import Column
from formats.subjects import Subject
from formats.titles import borne_titles, title_cells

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
)
