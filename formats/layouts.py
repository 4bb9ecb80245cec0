"""The sheets that Regnal reads, with the headings that people give their columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, get_args

from domain.core.rules import Module, Rules
from domain.custom_fields import sheets as extras
from domain.custom_fields.own_fields import Subject
from domain.dynasty.intake import PositionRow
from domain.dynasty.module import FamilyRules
from domain.dynasty.regnal_numbers import IN_WORDS, NUMERALS
from domain.geography.module import GEOGRAPHY
from domain.intrigue.items import Use
from domain.realm import sheets as holdings
from domain.realm.territories import POWERS, Source
from domain.ties import sheets as ties
from domain.ties.module import TIES
from domain.ties.wards import Kind
from domain.titles import sheets as titles
from domain.titles.module import TITLES
from domain.titles.titles import Departure
from domain.war import battle_sheets as battles
from domain.war import sheets as war
from domain.war.battles import Side
from domain.war.module import WAR
from domain.world_import import houses as kindred
from formats.spreadsheets import cells
from formats.spreadsheets.cells import choice, optional
from formats.spreadsheets.list_cells import names_in, on_one_line
from formats.spreadsheets.tables import EXPORT_MARK, IGNORE, Column, Layout

OWN, SKILL = "field:", "skill:"
words, number, mark, year = optional(cells.text), optional(cells.whole), optional(cells.yes), optional(cells.Dated)


def _one_of(kind: Any) -> Any:
    return optional(choice({value: value for value in get_args(kind)}))


def _several(read: Callable[[str], Any], headings: str = "", vague: bool = False) -> Column:
    """A column whose cells list several things, on one line or on a line each."""
    return Column(lambda cell: read(on_one_line(cell)), headings, vague=vague, several=True)


def _names(headings: str = "", commas: bool = True) -> Column:
    return Column(optional(partial(names_in, commas=commas)), headings, several=True)


_power = choice({"tax": "tax,taxing", "grant": "grant,granting,granting onward", "command": "command,military command"})
_named_law = choice(
    {
        "male_preference": "male preference,male preference primogeniture,cognatic",
        "absolute": "absolute,absolute primogeniture",
        "male_only": "male only,agnatic,salic",
        "ultimogeniture": "ultimogeniture",
        "seniority": "seniority",
        "appointment": "appointment,election,elective",
    }
)
_subject = choice(
    {
        "character": "character,characters,people",
        "dynasty": "house,houses,dynasty",
        "territory": "territory,territories",
    }
)
_holds = choice({"text": "text", "number": "number", "link": "link,url", "yes_no": "yes/no,yes or no"})
_seen_by = choice(
    {"everyone": "everyone,public,all", "its_player": "its player,player", "moderators": "moderators,mods"}
)
_passing = choice(
    {
        "seat": "seat,with the seat,house",
        "law": "law,own law,hereditary",
        "appointment": "appointment,appointed,elected",
    }
)


def _regnal_number(cell: str) -> int:
    return NUMERALS.get(cell.upper()) or cells.whole(cell)


def _birth_order(cell: str) -> int:
    """Such as 2, 2nd or second."""
    with suppress(ValueError):
        if (place := IN_WORDS.get(cell.lower()) or cells.whole(cell)) > 0:
            return place
    raise ValueError(f"{cell} is not a place among siblings. Type 1 for the eldest, 2 for the next, and so on.")


def _law(cell: str) -> str:
    if cells.key(cell) == "primogeniture":
        raise ValueError(f"{cell} could be male preference (sons first), absolute or male only. Type one of those.")
    return _named_law(cell)


def _powers(cell: str) -> list[str]:
    if cell.lower() in cells.NOTHING:
        return []
    return (
        list(POWERS)
        if cell.lower() == "all"
        else [_power(part) for part in re.split(r"[,;/&+]| and ", cell) if part.strip()]
    )


def _percent(cell: str) -> int:
    """A spreadsheet keeps 25% as 0.25, and so 100% as 1."""
    if cell == "1":
        raise ValueError("This could be 1% or 100%. Type 0.01 or 100, in a cell that is not formatted as a percent.")
    if re.fullmatch(r"0\.\d\d?", cell):
        return round(float(cell) * 100)
    return cells.whole(cell.removesuffix("%").strip())


def _journeys(cell: str) -> dict[int, int]:
    """Such as `200 in 30 days; 50 in 12 days`."""
    warriors = Counter[int]()
    for part in filter(None, map(str.strip, cell.lower().split(";"))):
        if not (given := re.fullmatch(r"(.+?)(?: warriors?)? in (.+?) days?", part)):
            raise ValueError(f"{part} does not say how many arrive, and when. Type one such as 200 in 30 days.")
        warriors[cells.whole(given[2])] += cells.whole(given[1])
    return dict(warriors)


def _needed(headings: str = "") -> Column:
    return Column(cells.text, headings, required=True)


PEOPLE: Layout = {
    "id": Column(cells.text, "ref,character id,person id,#"),
    "name": Column(cells.text, "character,character name,full name,first name,given name,person", required=True),
    "sex": Column(optional(cells.sex), "gender,m/f,f/m"),
    "born": Column(year, "birth,birth year,year of birth,year born,birth date,date of birth,dob,yob"),
    "age": Column(optional(cells.age), "current age,years old"),
    "died": Column(cells.death, "death,death year,year of death,year died,death date,date of death,dod"),
    "alive": Column(optional(cells.living), "living,status", vague=True),
    "dead": Column(mark, "deceased"),
    "cause_of_death": Column(words, "death cause,manner of death"),
    "dynasty": Column(words, "house,family,clan,house name,dynasty name,family name,surname,last name"),
    "father": Column(words, "father id,father name,father's name,dad"),
    "mother": Column(words, "mother id,mother name,mother's name,mum,mom"),
    "parents": _several(words, "parent,child of"),
    "adopter": Column(words, "adopted by"),
    "spouse": _several(words, "spouses,spouse id,spouse name,married to,partner,consort,husband/wife,wife/husband"),
    "divorced": _several(words, "divorced from,former spouse,former spouses,ex spouse"),
    "heir": Column(words, "designated heir"),
    "player": Column(words, "played by,player name,user,username,owner,claimant,discord,reddit"),
    "role": Column(optional(cells.role), "character type,main/aux", vague=True),
    "legitimate": Column(mark, "trueborn"),
    "bastard": Column(mark, "illegitimate"),
    "barren": Column(mark, "infertile"),
    "defect": Column(mark, "birth defect"),
    "exempt": Column(mark),
    "approved": Column(mark),
}
# These give way to a campaign's own field of the same name. STANDING is read only where titles are played.
PARTICULARS: Layout = {
    "name_suffix": Column(words, "suffix"),
    "birth_order": Column(optional(_birth_order), "order of birth", vague=True),
}
STANDING: Layout = {
    "titles_held": _names("title,titles", commas=False),
    "disinherited": Column(mark),
    "abdicated": Column(mark),
    "vow": Column(words, "vows"),
}


def _headings_in(layout: Layout) -> set[str]:
    return {cells.key(heading) for field, column in layout.items() for heading in (field, *column.headings.split(","))}


def skill_fields(rules: FamilyRules) -> dict[str, str]:
    """Each skill's column, by its key. One that is named like another column, such as Status, gets a longer name."""
    taken = _headings_in({**PEOPLE, **PARTICULARS, **STANDING}) | {"skill", "skills", IGNORE}
    return {
        skill.key: f"{SKILL} {skill.name.lower()}"
        if {cells.key(skill.name), cells.key(skill.key)} & taken
        else skill.name.lower()
        for skill in rules.skills
    }


def with_skills(rules: FamilyRules) -> Layout:
    skill = choice({skill.key: f"{cells.key(skill.name)},{skill.key}" for skill in rules.skills})
    listed = _several(optional(partial(cells.levels, skill)), "skill", vague=True)
    each = {field: Column(number, "" if field.startswith(SKILL) else key) for key, field in skill_fields(rules).items()}
    return {**PEOPLE, "skills": listed, **each}


def people_layout(rules: FamilyRules, own_fields: Iterable[str]) -> Layout:
    layout = with_own_fields(with_skills(rules), own_fields)
    taken = {column.headings for field, column in layout.items() if field.startswith(OWN)}
    return dict(layout) | {
        field: column._replace(headings=",".join(h for h in column.headings.split(",") if cells.key(h) not in taken))
        for field, column in {**PARTICULARS, **(STANDING if rules.plays(TITLES) else {})}.items()
        if cells.key(field) not in taken
    }


class SheetPart(NamedTuple):
    # The names that its sheet may have, separated by commas. An export uses the first.
    sheets: str
    entry: type[PositionRow]
    layout: Layout
    # The columns that name a person.
    people: tuple[str, ...] = ()
    # What the campaign's own fields in this sheet are about.
    subject: Subject | None = None
    # Without this module the sheet is neither read nor written.
    module: Module | None = None


PEOPLE_SHEETS = "People,Characters,Roster,Almanac"
PARTS = {
    "game": SheetPart(
        "Game,Campaign",
        holdings.GameEntry,
        {"year": Column(year), "state": Column(words, "realm,state name"), "unclaimed": Column(number)},
    ),
    "houses": SheetPart(
        "Houses,Dynasties,Clans,Families",
        kindred.HouseEntry,
        {
            "name": _needed("house,dynasty,clan,family"),
            "head": Column(words, "head of house,leader,ruler"),
            "heir": Column(words, "designated heir"),
            "law": Column(optional(_law), "succession,succession law"),
            "player": PEOPLE["player"],
            "regent": Column(words),
            "sons_names": _names("sons' names,son's names"),
            "daughters_names": _names("daughter's names"),
            "exempt": Column(mark),
            "vacant": Column(mark),
            "estate_of": Column(words),
            "estate_money": Column(number),
            "cadet_of": Column(words, "branch of,cadet branch of"),
        },
        ("head", "heir", "regent", "estate_of"),
        "dynasty",
    ),
    "marriages": SheetPart(
        "Marriages",
        kindred.MarriageEntry,
        {
            "character": _needed("husband,partner 1,spouse 1,name"),
            "spouse": _needed("wife,partner 2,spouse 2,partner"),
            "began": Column(year, "year,married,wedding"),
            "divorced": Column(mark),
            "ended": Column(year),
            "childrens_dynasty": Column(words, "children's house,childrens house,children's dynasty"),
        },
        ("character", "spouse"),
    ),
    "territories": SheetPart(
        "Territories,Lands,Holdings,Provinces",
        holdings.TerritoryEntry,
        {
            "name": _needed("territory,land,province"),
            "source": Column(_one_of(Source), "kind"),
            "yearly_yield": Column(number, "yield,income,tax"),
            "overlord": Column(words, "holder,owner,held by,ruler"),
        },
        ("overlord",),
        "territory",
    ),
    "grants": SheetPart(
        "Grants,Vassals",
        holdings.GrantEntry,
        {
            "territory": _needed("land,province"),
            "liege": _needed("lord,from"),
            "vassal": _needed("to"),
            "share": Column(_percent, "liege's share,percent", required=True),
            "powers": _several(_powers),
        },
        ("liege", "vassal"),
    ),
    "titles": SheetPart(
        "Titles,Offices",
        titles.TitleEntry,
        {
            "name": _needed("title,office"),
            "rank": Column(words),
            "holder": Column(words, "held by,current holder"),
            "since": Column(year, "from,began"),
            "number": Column(optional(_regnal_number), "regnal number"),
            "passes": Column(optional(_passing), "passes by,passing"),
            "law": Column(optional(_law), "succession,succession law"),
            "dynasty": Column(words, "house,seat of"),
            "under": Column(words, "held of,liege"),
            "territories": _names("lands,territory"),
            "abolished": Column(mark),
            "male_form": Column(words, "masculine form,male title"),
            "female_form": Column(words, "feminine form,female title"),
        },
        ("holder",),
        module=TITLES,
    ),
    "past_holders": SheetPart(
        "Past holders,Former holders",
        titles.PastHolderEntry,
        {
            "title": _needed("office"),
            "holder": _needed("name,character,held by"),
            "began": Column(year, "from,since"),
            "ended": Column(year, "to,until"),
            "ended_by": Column(_one_of(Departure)),
            "number": Column(optional(_regnal_number), "regnal number"),
        },
        ("holder",),
        module=TITLES,
    ),
    "fealty": SheetPart(
        "Fealty,Oaths",
        titles.FealtyEntry,
        {
            "dynasty": _needed("house,vassal,sworn house"),
            "liege": _needed("sworn to,lord,title"),
            "share": Column(optional(_percent), "liege's share,percent,tribute"),
            "command": Column(mark, "warriors"),
        },
        module=TITLES,
    ),
    "balances": SheetPart(
        "Balances,Treasuries,Treasury,Purses,Money",
        holdings.BalanceEntry,
        {"character": _needed("name,holder"), "balance": Column(cells.whole, "amount,money,gold", required=True)},
        ("character",),
    ),
    "items": SheetPart(
        "Items,Inventory",
        holdings.ItemEntry,
        {
            "name": _needed("item"),
            "holder": _needed("owner,character,held by"),
            "use": Column(_one_of(Use), "kind,type", required=True),
            "bonus": Column(cells.whole, required=True),
        },
        ("holder",),
    ),
    "captives": SheetPart(
        "Captives,Prisoners",
        holdings.CaptiveEntry,
        {"captive": _needed("prisoner,name,character"), "captor": _needed("held by"), "ransom": Column(number)},
        ("captive", "captor"),
    ),
    "betrothals": SheetPart(
        "Betrothals",
        ties.BetrothalEntry,
        {
            "suitor": _needed("character,name,groom"),
            "to": _needed("betrothed,betrothed to,bride"),
            "childrens_dynasty": Column(words, "children's house,childrens house,children's dynasty"),
            "dowry": Column(number),
            "payer": Column(words, "paid by"),
            "terms": Column(words),
        },
        ("suitor", "to", "payer"),
        module=TIES,
    ),
    "wards": SheetPart(
        "Wards,Hostages,Wards and hostages",
        ties.WardEntry,
        {
            "ward": _needed("hostage,character,name"),
            "guardian": _needed("keeper,held by"),
            "kind": Column(_one_of(Kind), "type", required=True),
            "began": Column(year, "from,since"),
            "until": Column(year),
            "terms": Column(words),
        },
        ("ward", "guardian"),
        module=TIES,
    ),
    "places": SheetPart(
        "Places,Map",
        war.PlaceEntry,
        {
            "territory": _needed("name,place,land,province"),
            "x": Column(number),
            "y": Column(number),
            "ground": Column(words, "terrain"),
            "walls": Column(number),
        },
        module=GEOGRAPHY,
    ),
    "routes": SheetPart(
        "Routes,Roads",
        war.RouteEntry,
        {"territory": _needed("from"), "to": _needed("destination"), "days": Column(number, "travel time,travel days")},
        module=GEOGRAPHY,
    ),
    "levies": SheetPart(
        "Levies",
        war.LevyEntry,
        {
            "territory": _needed("name,land,province"),
            "size": Column(number, "levy,troops"),
            "lost": Column(number),
            "on_the_way_home": _several(optional(_journeys), "returning"),
        },
        module=WAR,
    ),
    "wars": SheetPart(
        "Wars",
        war.WarEntry,
        {"name": _needed("war"), "attacker": _needed(), "defender": _needed(), "began": Column(year, "since,year")},
        ("attacker", "defender"),
        module=WAR,
    ),
    "armies": SheetPart(
        "Armies,Hosts",
        war.ArmyEntry,
        {
            "name": _needed("army"),
            "lord": _needed("owner"),
            "commander": Column(words, "general,leader"),
            "size": Column(cells.whole, "troops,men,warriors,strength", required=True),
            "place": _needed("location,territory"),
            "home": Column(words, "raised in"),
            "bound_for": Column(words, "destination,marching to"),
            "route": _names(commas=False),
            "days_marched": Column(optional(cells.amount)),
            "came_from": Column(words),
            "beaten": Column(year),
            "companions": _names("riders"),
        },
        ("lord", "commander", "companions"),
        module=WAR,
    ),
    "sieges": SheetPart(
        "Sieges",
        war.SiegeEntry,
        {
            "territory": _needed("place,location"),
            "besieger": _needed("attacker,lord"),
            "breaches": Column(cells.whole),
            "days": Column(cells.whole),
            "began": Column(year, "since,year"),
            "walls": Column(number),
            "war": Column(words),
        },
        ("besieger",),
        module=WAR,
    ),
    "battles": SheetPart(
        "Battles",
        battles.BattleEntry,
        {
            "name": _needed("battle"),
            "place": _needed("territory,location"),
            "war": _needed(),
            "attacker": _needed(),
            "began": Column(year, "since,year"),
            "ambush": Column(_one_of(battles.Ambusher)),
            "ready": Column(_one_of(Side)),
            "held": Column(mark),
            "murdered": _names(),
        },
        ("attacker", "murdered"),
        module=WAR,
    ),
    "battle_modifiers": SheetPart(
        "Battle modifiers",
        battles.BattleModifierEntry,
        {
            "battle": _needed(),
            "side": Column(_one_of(Side), required=True),
            "name": _needed("modifier"),
            "value": Column(cells.whole, "bonus", required=True),
            "reason": _needed(),
            "murder": Column(mark),
        },
        module=WAR,
    ),
    "wounds": SheetPart(
        "Wounds,Wounded",
        battles.WoundEntry,
        {"character": _needed("name"), "until": Column(year, "healed", required=True)},
        ("character",),
        module=WAR,
    ),
    "fields": SheetPart(
        "Fields,Own fields",
        extras.FieldEntry,
        {
            "name": _needed("field"),
            "on": Column(optional(_subject), "for"),
            "holds": Column(optional(_holds), "type,kind"),
            "seen_by": Column(_seen_by, "visible to", required=True),
            "set_by_players": Column(mark),
        },
    ),
}


def parts_in_play(rules: Rules) -> dict[str, SheetPart]:
    return {name: part for name, part in PARTS.items() if not part.module or rules.plays(part.module)}


def own_heading(layout: Layout, name: str) -> str:
    """One of the campaign's own fields is headed by its name, unless Regnal has a column of that name."""
    return f"{OWN} {name}" if cells.key(name) in _headings_in(layout) | {EXPORT_MARK} else name


def with_own_fields(layout: Layout, names: Iterable[str]) -> Layout:
    return {**layout, **{OWN + name: Column(cells.text, cells.key(name), whole_text=True) for name in names if name}}
