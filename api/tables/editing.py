"""Adding, changing and removing a named table."""

from fastapi import Response

from api.pages.game_entries import Entries, edit_entry
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.campaign.game import HouseRules
from domain.tables.tables import NamedTable

router = PageRouter()

TABLES = Entries(
    key="named_tables",
    shape=NamedTable,
    noun="table",
    about="Traits, harvests, plagues and your own actions. To remove a row, empty it.",
    removal="Remove this table. Its fields keep their values.",
    blank={"dice": "d6", "rows": [{"low": 1, "high": 3}, {"low": 4, "high": 6}]},
    folded=("target", "hostile", "up_to", "delay", "dynasties", "characters", "last_year", "dies_of"),
)


@router.page("/game/table", role="moderator")
@router.page("/game/table", "POST", role="moderator", limit=1_000_000)
def named_table(context: PageContext) -> Response:
    """Adds one, or with `?name=` changes or removes it."""
    return edit_entry(context, TABLES)


def tables_in_game(context: PageContext, rules: HouseRules) -> tuple[NamedTable, ...]:
    return rules.named_tables
