"""A real, much intermarried family tree: royal92.ged, from a `shared` folder beside the checkout."""

from collections import Counter
from functools import cache
from pathlib import Path

from application.application import Application
from benchmarks.rig.installation import ROOT
from domain.core.fields import MAX_ID
from domain.dynasty.people import Character
from formats.drafts import Upload
from formats.importing import import_file

ROYAL92 = ROOT.parent / "shared" / "data" / "royal92.ged"
CAMPAIGN = "royals"


def import_royals(application: Application, file: Path = ROYAL92) -> dict[int, Character]:
    application.found(CAMPAIGN, {"year": 1992})
    import_file(application, CAMPAIGN, Upload(file.read_bytes()))
    return {person.id: person for person in application.listed(CAMPAIGN, "characters", {"limit": MAX_ID})}


def lines_up(people: dict[int, Character]) -> dict[int, Counter[int]]:
    """For each person, how many lines of descent lead up to each ancestor. One leads to themselves."""

    @cache
    def lines(id: int) -> Counter[int]:
        return sum((lines(parent) for parent in (people[id].father, people[id].mother) if parent), Counter([id]))

    return {id: lines(id) for id in people}
