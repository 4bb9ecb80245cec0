"""The parts of the sheets' reference that describe how cells and family trees are read, and a file's limits."""

from api.pages.files import MAX_CARRIED
from domain.dynasty.newcomers import LONGEST_LIFE
from formats.file_limits import AT_THE_COMMAND_LINE, ON_A_SERVER
from formats.gedcom.lifetimes import OLDEST_PARENT, YOUNGEST_PARENT
from formats.spreadsheets.markdown_tables import CELLS_WORTH
from formats.spreadsheets.sheets import MAX_COLUMNS, MAX_FILE, PREAMBLE

MB = 1_000_000

CELLS = """### How cells are read

Separate the entries of a list with `;`. To name a person, use their id or their name. If two share a name, add the
house or birth year: `Batu (Khasar)` or `Batu of Khasar 1162`. They can be in the file or already in the campaign.

Regnal passes over a title above the headings, empty rows, totals and pasted formatting. It also understands these:

| In your sheet | Regnal reads |
|---|---|
| A row with only `HOUSE KHASAR` or `--- Dead ---` | The people below it are of that house, or dead |
| A cell that is merged down a column | The same value in each row |
| `House Khasar` | The house Khasar |
| `Ora †`, `Ora (deceased)`, `Ora (1150–1199)` | Ora, who is dead |
| `-`, `n/a`, `none` | An empty cell. For a house that is really called None, type `'None` |
| `1.200` | 1200 if the column also has a number like `2,5`, and 1.2 if it has one like `2.5`. Otherwise, a problem |

### Dates

Regnal keeps only the year of a date.

| You type | Regnal reads |
|---|---|
| `262`, `262 AC`, `Spring 262`, `1 Feb 262`, `262-02-21` | 262 |
| `c. 1930`, `about 1930`, `1930?` | 1930, with a warning |
| `44 BC`, `-44` | 44 years before the era |
| `1200s`, `before 1204`, `1204-1210`, `01/02/04` | A problem. Choose one year |

A file can use only one era, because Regnal cannot convert between them. If yours counts backwards, name it in the
game's `words` first. If your sheet goes on past the campaign's year, tick the box under **Later dates, encoding and
ids**. Later births and deaths are then left out.

### Cells in an update

In [an update](moving-in.md#updating-from-a-sheet), rows and columns that you delete stay unchanged. New rows are not
added, so import the same file for those. An update is one public ruling, in which secret values stay sealed.

| To | Do this |
|---|---|
| Kill someone, or bring them back | Type a year or `dead` under `died`, or empty that cell |
| Marry or divorce someone | Add or remove a name under `spouse` |
| Give someone another house or player | Type the name of one that already exists |
| Add to a number in your own field | Type `plus 50` or `minus 20` |
| Set that number below zero | Type `exactly -20`. A bare `-20` could mean either, unless the heading ends in `(set)` \
or `(add)` |"""

FAMILY_TREES = f"""## Family trees

Regnal reads GEDCOM 5.5.1 and 7, as `.ged` or `.gdz` files. It takes names, sex, years, causes of death, titles,
parents, adoptions, marriages and divorces. Each surname becomes a house. Notes and places are not imported.

Real trees are untidy, so Regnal decides some things for you, and gives a warning each time:

- An approximate date counts as that year. "Before", "after" and a range of years count as unknown.
- A christening or burial stands in for a missing birth or death date.
- Someone who would be over {LONGEST_LIFE} is dead.
- Partners are married unless the file says that they are not. The children of unmarried partners are illegitimate.
- A stepchild or foster child is not linked to that parent.
- If someone has more living spouses than your rules allow, the earlier marriages ended in divorce.
- A form of address or a consort's title is kept in a field called Styled as.

If the tree goes on past the campaign's year, you get the world as it stood in that year. People who may not have been
born yet are left out. To judge that, Regnal takes a parent to be at least {YOUNGEST_PARENT}, a mother at most
{OLDEST_PARENT["mother"]} and a father at most {OLDEST_PARENT["father"]}."""

_SITE, _COMMAND = ON_A_SERVER, AT_THE_COMMAND_LINE

LIMITS = f"""## Limits of a file

If a file is too large for the site, import it in parts, or ask the host to use `regnal import`.

| At most | On the site and by the API | With `regnal import` |
|---|---|---|
| Size of a file | {MAX_CARRIED // MB} MB on the site, {MAX_FILE // MB} MB by the API | {MAX_FILE // MB} MB |
| People, or rows in one sheet | {_SITE.people:,} | {_COMMAND.people:,} |
| Rows in a workbook | {_SITE.rows:,} | {_COMMAND.rows:,} |
| Cells, counting empty ones | {_SITE.cells:,} | {_COMMAND.cells:,} |
| Cells of Markdown tables | {_SITE.cells // CELLS_WORTH:,} | {_COMMAND.cells // CELLS_WORTH:,} |
| Size of a spreadsheet when unpacked | {_SITE.unpacked // MB} MB | {_COMMAND.unpacked // MB} MB |
| Lines in a family tree | {_SITE.lines:,} | {_COMMAND.lines:,} |

A sheet may have {MAX_COLUMNS} columns, and its headings must be within its first {PREAMBLE} rows."""
