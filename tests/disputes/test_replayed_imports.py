"""An import that is played again, because an earlier action is reversed, brings in all that it did the first time."""

import pytest
from msgspec.structs import replace

from domain.core.records import RECORDS
from formats.drafts import Upload
from formats.importing import import_file
from tests.support.spreadsheets import forty_players, xlsx

NOTED = {
    "People": [["Name", "House", "Born", "Player", "Notes"], ["Batu", "Khasar", 1175, "Ana", "Tall"]],
    "Fields": [["Name", "Seen by"], ["Notes", "everyone"]],
}
AT_WAR = {
    "People": [["Name", "Born", "House"], ["Al", 1160, "Vane"], ["Bo", 1160, "Holt"], ["Cy", 1160, "Marsh"]],
    "Territories": [["Name", "Holder"], ["Fen", "Al"], ["Crag", "Cy"]],
    "Titles": [["Name", "Holder"], ["King of the Isles", "Al"]],
    "Fealty": [["House", "Liege"], ["Holt", "King of the Isles"]],
    "Routes": [["From", "To"], ["Fen", "Crag"]],
    "Wars": [["Name", "Attacker", "Defender"], ["The Salt War", "Al", "Cy"]],
    "Armies": [["Name", "Lord", "Size", "Place"], ["Van", "Al", 500, "Fen"]],
}


def records(application):
    with application.ledger.state("steppe") as state:
        found = {name: list(state.tables[name]) for name, kind in RECORDS.items() if not kind.LASTING}
    # A value is known by its field and its subject. Nothing refers to its id.
    return found | {name: [replace(each, id=0) for each in found[name]] for name in ("field_value", "secret_value")}


@pytest.mark.parametrize("sheets", [NOTED, AT_WAR, forty_players()], ids=["a new field", "a war", "forty players"])
def test_a_workbook_comes_out_the_same(application, sheets):
    application.found("steppe", {"year": 1200, "rules": {"geography": True, "war": True}})
    earlier = application.act("steppe", "create_territory", {"name": "Nowhere"})
    assert not import_file(application, "steppe", Upload(xlsx(sheets)), dry_run=False).problems
    before = records(application)
    assert before["dynasty"][0].head
    application.act("steppe", "reverse_action", {"action": earlier.action, "reason": "A slip."})
    assert records(application) == before | {"territory": before["territory"][1:]}
