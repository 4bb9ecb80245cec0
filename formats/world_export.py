"""A campaign's whole position as the sheets of a workbook."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from domain.core.fields import MAX_ID
from domain.custom_fields.own_fields import OwnField
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, Dynasty
from domain.intrigue.captivity import Captive
from domain.intrigue.items import Item
from domain.realm.abeyance import Abeyance
from domain.realm.tax import Realm
from domain.realm.territories import Grant, Territory
from domain.realm.treasury import UNCLAIMED, Treasury
from domain.ties.betrothals import Betrothal
from domain.ties.wards import Wardship
from domain.titles.titles import Tenure, Title, in_order
from formats.almanac import almanac, own_columns, refs_in
from formats.layouts import PEOPLE_SHEETS, parts_in_play, year
from formats.left_out import left_out
from formats.spellings import in_a_cell
from formats.spreadsheets.list_cells import joined
from formats.spreadsheets.writing import Cell, Rows
from formats.spreadsheets.years import written
from formats.war_rows import WAR_NOTES, WarRows
from formats.workbook import GUIDE, LEFT_OUT
from projections.reading.reader import Reader
from projections.titles.lists import OathQuery, fealty, viewed

# What the guide says of each sheet.
NOTES = {
    "sheet": "what goes in it",
    "Any sheet": "Leave out what you have no use for. Name a person by id, or by name and, if need be, house.",
    "People": "Only the name is needed. Sex: F or M. Died: a year, or “dead”. Role: main or auxiliary.",
    "Game": "One row: the year, the state's name if one has been declared, and money that nobody inherited.",
    "Houses": "Law: male preference, absolute, male only, ultimogeniture, seniority or appointment.",
    "Marriages": "Only for a marriage's years or its children's house. Otherwise the spouse column is enough.",
    "Territories": "Source: land, people or trade. The overlord is who holds it of no one.",
    "Grants": "Share: the liege's percent, such as 25. Powers: any of tax, grant and command, or none. Empty is tax.",
    "Titles": "Only the name is needed. Passes: seat, law or appointment. Under: another title. Separate lands by “;”.",
    "Past holders": "One row for each. The years may be empty. Ended by: death, abdication or deposition.",
    "Fealty": "Liege: a title, or a house written as “House Name”. Share: the liege's percent of its tax.",
    "Balances": "Whole units. A house's treasury is the sum of its members'.",
    "Items": "Use: assassination, protection, armour or weapon. Bonus: 0 to 20.",
    "Captives": "The ransom may be empty.",
    "Betrothals": "The dowry is paid at the wedding, by a payer of either family.",
    "Wards": "Kind: ward or hostage. Until: the year in which they go home, if one is agreed.",
    **WAR_NOTES,
    "Fields": "On: character, house or territory. Holds: text, number, link or yes/no.",
    "Their secrecy": "Seen by: everyone, its player or moderators.",
    "Their values": "Head a column of People, Houses or Territories with the field's name.",
}
Entries = Iterator[dict[str, Any]]


class _Position(WarRows):
    """Each method gives the rows of the part that it is named for. People are given by id."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._houses: dict[int | None, str] = {house.id: in_a_cell(house.name) for house in reader.all(Dynasty)}
        self._lands = {territory.id: territory for territory in reader.all(Territory)}
        # The sheets name each title in one way, whoever holds it.
        self._titles: dict[int | None, str] = {held.id: held.name for held in reader.all(Title)}
        self._purses = {purse.id: purse.balance for purse in reader.all(Treasury)}
        self._estates = {estate.dynasty: estate for estate in reader.all(Abeyance)}

    def game(self) -> Entries:
        unclaimed = self._purses.get(UNCLAIMED, 0) - sum(estate.money for estate in self._estates.values())
        state = next((realm.name for realm in self._reader.all(Realm)), None)
        yield {"year": self._reader.year, "state": state, "unclaimed": unclaimed}

    def houses(self) -> Entries:
        for house in self._reader.all(Dynasty):
            head, estate = self._reader.get(Character, house.head), self._estates.get(house.id)
            yield {
                "id": house.id,
                "name": self._houses[house.id],
                "head": house.head,
                "heir": head and head.heir,
                "law": house.law.replace("_", " "),
                "player": self._reader.members.get(house.player or 0),
                "regent": house.nominated_regent,
                "exempt": house.exempt,
                "cadet_of": self._houses.get(house.cadet_of),
                "vacant": house.seat == "vacant",
                "sons_names": joined(house.sons_names),
                "daughters_names": joined(house.daughters_names),
                **({"estate_of": estate.id, "estate_money": estate.money} if estate else {}),
            }

    def marriages(self) -> Entries:
        for marriage in self._reader.all(Marriage):
            yield {
                **dict(zip(("character", "spouse"), marriage.partners, strict=True)),
                "began": marriage.began,
                "divorced": marriage.ended_by == "divorce",
                "ended": marriage.ended,
                "childrens_dynasty": self._houses.get(marriage.childrens_dynasty),
            }

    def territories(self) -> Entries:
        overlords = {grant.territory: grant.liege for grant in reversed(self._reader.all(Grant))}
        for land in self._lands.values():
            overlord = overlords.get(land.id, land.possessor)
            yield _fields(land, "id", "name", "source", "yearly_yield") | {"overlord": overlord}

    def grants(self) -> Entries:
        for grant in self._reader.all(Grant):
            terms = {"territory": self._lands[grant.territory].name, "powers": ", ".join(grant.powers) or "none"}
            yield _fields(grant, "liege", "vassal") | terms | {"share": f"{grant.share}%"}

    def titles(self) -> Entries:
        tenures = {tenure.id: tenure for tenure in self._reader.all(Tenure)}
        for held in viewed(self._reader, self._reader.all(Title)):
            yield _fields(held, "rank", "holder", "since", "passes", "male_form", "female_form") | {
                "name": self._titles[held.id],
                "number": tenures[held.tenure].number if held.tenure else None,
                "law": held.law.replace("_", " ") if held.passes == "law" else None,
                "dynasty": self._houses.get(held.dynasty),
                "under": self._titles.get(held.under),
                "territories": joined(tuple(self._lands[id].name for id in held.territories)),
                "abolished": held.abolished is not None,
            }

    def past_holders(self) -> Entries:
        for past in (tenure for tenure in in_order(self._reader.all(Tenure)) if tenure.ended_by):
            title = self._titles[past.title_id]
            yield _fields(past, "holder", "began", "ended", "ended_by", "number") | {"title": title}

    def fealty(self) -> Entries:
        for oath in fealty(self._reader, OathQuery(limit=MAX_ID)):
            liege = self._titles.get(oath.title_id, oath.liege_name)
            terms = {"liege": liege, "share": f"{oath.share}%", "command": oath.command}
            yield {"dynasty": self._houses[oath.id], **terms}

    def betrothals(self) -> Entries:
        for tie in (tie for tie in self._reader.all(Betrothal) if tie.status == "promised"):
            terms = {"dowry": tie.dowry or None, "childrens_dynasty": self._houses.get(tie.childrens_dynasty)}
            yield _fields(tie, "suitor", "to", "payer", "terms") | terms

    def wards(self) -> Entries:
        kept = (tie for tie in self._reader.all(Wardship) if tie.status == "kept")
        return (_fields(tie, "ward", "guardian", "kind", "began", "until", "terms") for tie in kept)

    def balances(self) -> Entries:
        return ({"character": id, "balance": held} for id, held in self._purses.items() if held and id != UNCLAIMED)

    def items(self) -> Entries:
        for item in self._reader.all(Item):
            if item.holder or item.awaits:
                yield _fields(item, "name", "use", "bonus") | {"holder": item.last_holder}

    def captives(self) -> Entries:
        return (_fields(held, "captor", "ransom") | {"captive": held.id} for held in self._reader.all(Captive))

    def fields(self) -> Entries:
        for field in self._reader.all(OwnField):
            kinds = {"holds": field.holds.replace("_", "/"), "seen_by": field.seen_by.replace("_", " ")}
            yield _fields(field, "name", "on", "set_by_players") | kinds


def _fields(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}


def _people_cell(refs: dict[int | None, str], people: int | tuple[int, ...] | None) -> str | None:
    return joined(tuple(refs[id] for id in people)) if isinstance(people, tuple) else refs.get(people)


def position_sheets(reader: Reader, site: str) -> dict[str, Rows]:
    refs, position = refs_in(reader.all(Character)), _Position(reader)
    sheets: dict[str, Rows] = {GUIDE: ([sheet, note] for sheet, note in NOTES.items())}
    sheets[LEFT_OUT] = ([line] for line in ("not in this workbook, but in a backup", *left_out(reader)))
    sheets[PEOPLE_SHEETS.split(",")[0]] = almanac(reader, site)
    for name, part in parts_in_play(reader.rules).items():
        own_headings, own_cells = own_columns(reader, part.subject, part.layout) if part.subject else ([], None)
        rows: list[list[Cell]] = [[*(field.replace("_", " ") for field in part.layout), *own_headings]]
        for entry in getattr(position, name)():
            entry |= {f: written(reader.rules.words, entry.get(f)) for f, c in part.layout.items() if c.read is year}
            cells = [_people_cell(refs, entry.get(f)) if f in part.people else entry.get(f) for f in part.layout]
            rows.append([*cells, *(own_cells(entry["id"]) if own_cells else ())])
        sheets[part.sheets.split(",")[0]] = rows
    return sheets


def template_sheets(reader: Reader) -> dict[str, Rows]:
    sheets = {name: rows for name, rows in position_sheets(reader, "").items() if name != LEFT_OUT}
    return {name: rows if name == GUIDE else islice(rows, 1) for name, rows in sheets.items()}
