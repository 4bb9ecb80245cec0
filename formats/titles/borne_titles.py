"""Titles that a file writes beside each person's name, gathered into titles with holders and past holders."""

from collections import defaultdict
from math import inf
from typing import Any, NamedTuple

from domain.core.fields import MAX_NAME
from domain.core.state import State
from domain.custom_fields.own_fields import MAX_FIELDS, OwnField
from domain.custom_fields.sheets import FieldEntry, ValueEntry
from domain.dynasty.people import Sex
from domain.titles.forms import usual_form
from domain.titles.module import TITLES
from domain.titles.ranks import RANK_BY_WORD
from domain.titles.sheets import PastHolderEntry, TitleEntry, by_any_form
from domain.titles.titles import Title
from formats.drafts import Draft
from formats.reports import ImportReport, Place
from formats.roster import parsed
from formats.spreadsheets.tables import Row
from formats.spreadsheets.years import Years
from formats.titles.dated_names import DatedNames
from formats.titles.title_cells import Reign, form_and_name, reigns_in

COLUMN = "titles_held"
# The own field that keeps, as plain text, what a family tree calls a title and Regnal does not.
STYLE_FIELD = "Styled as"
FORM_FIELDS: dict[Sex, str] = {"M": "male_form", "F": "female_form"}


class Borne(NamedTuple):
    # As the file writes it.
    text: str
    ref: str
    # They hold it now.
    held: bool
    row: Row
    began: int | None = None
    ended: int | None = None
    # Years or an ordinal came with the name, so it is no mere form of address.
    counted: bool = False

    @property
    def name(self) -> str:
        return form_and_name(self.text)[1] or self.text


def _is_a_style(bearers: list[Borne]) -> bool:
    """Like Prince or Lady: borne by several at once, or by several undated with nothing to say of where."""
    bare = bearers[0].name.casefold().split()[-1] in RANK_BY_WORD and " of " not in bearers[0].name.casefold()
    undated = all(each.began is None for each in bearers)
    return sum(each.held for each in bearers) > 1 or (
        bare and undated and len(bearers) > 1 and not any(each.held for each in bearers)
    )


def _in_turn(one: Borne, other: Borne) -> bool:
    return any(
        a.ended is not None and b.began is not None and a.ended <= b.began for a, b in ((one, other), (other, one))
    )


def gather_titles(draft: Draft, state: State, report: ImportReport, years: Years) -> None:
    borne = [Borne(title.name, ref, held, row, title.began, title.ended) for title, ref, row, held in draft.stated]
    for person, row in zip(draft.entries["people"], draft.rows["people"], strict=True):
        borne += [Borne(name, person.ref, person.alive, row, ended=person.died) for name in row.values.get(COLUMN, ())]
    if state.rules.plays(TITLES):
        DatedNames(draft, state, report, years).read()
        BorneTitles(draft, state, report, years).add(borne)
    elif borne:
        message = f"Titles are left out ({len(borne):,}), since this campaign plays without them."
        report.note(Place(), message, fatal=False)


class BorneTitles:
    def __init__(self, draft: Draft, state: State, report: ImportReport, years: Years) -> None:
        self._draft, self._report, self._years, self._year = draft, report, years, state.year
        self._people = {person.ref: person for person in draft.entries["people"]}
        self._here, self._listed = by_any_form(list(state[Title])), by_any_form(draft.entries["titles"])
        self._spouses: defaultdict[str, set[str]] = defaultdict(set)
        couples = [(p.ref, ref) for p in self._people.values() for ref in (*p.spouses, *p.divorced)]
        couples += [(p.father, p.mother) for p in self._people.values() if p.father and p.mother]
        for one, other in couples + [(entry.character, entry.spouse) for entry in draft.entries["marriages"]]:
            self._spouses[one].add(other)
            self._spouses[other].add(one)
        self._styles: defaultdict[str, list[Borne]] = defaultdict(list)
        fields = state[OwnField].where("on", "character")
        self._style_field = next((each for each in fields if each.name.casefold() == STYLE_FIELD.casefold()), None)
        self._has_room = self._style_field.holds == "text" if self._style_field else len(state[OwnField]) < MAX_FIELDS
        self._past: defaultdict[str, set[str]] = defaultdict(set)
        for entry in draft.entries["past_holders"]:
            self._past[self._key(entry.title)].add(entry.holder)

    def _key(self, name: str) -> str:
        """The same for every form of one title."""
        title = self._listed.get(name.casefold()) or self._here.get(name.casefold())
        return (title or usual_form(name, "F")).casefold()

    def add(self, borne: list[Borne]) -> None:
        by_title: defaultdict[str, dict[tuple[str, int | None], Borne]] = defaultdict(dict)
        for each in (each for typed in borne if typed.ref in self._people for each in self._read(typed)):
            by_title[self._key(each.name)][each.ref, each.began] = each
        listed = {entry.name.casefold(): entry for entry in self._draft.entries["titles"]}
        for key, found in by_title.items():
            bearers = self._without_consorts(list(found.values()))
            if key in listed:
                self._add_to_listed(listed[key], bearers)
            elif len(rivals := [each for each in bearers if each.held]) > 1 and any(each.counted for each in rivals):
                names = " and ".join(self._people[each.ref].name for each in rivals[:2])
                message = f"{names} are both alive and both {rivals[0].name}. Give the years of each, as (1140–1180)."
                self._doubt(rivals[1], message)
            elif len(rivals) > 1:  # a brother and sister may be Lord and Lady of one place
                for name in dict.fromkeys(each.name.casefold() for each in bearers):
                    self._add_title([each for each in bearers if each.name.casefold() == name])
            else:
                self._add_title(bearers)
        self._follow_the_blood()
        self._add_styles()

    def _read(self, typed: Borne) -> list[Borne]:
        """A title that is here already, or in the Titles sheet, is taken as it is written."""
        if typed.text.casefold() in self._listed or typed.text.casefold() in self._here:
            return [typed]
        if typed.row.record and max(len(part or "") for part in form_and_name(typed.text)) > MAX_NAME:
            self._warn(typed, f"“{typed.text[:40]}…” is too long for a title, so it is {self._set_aside([typed])}.")
            return []
        try:
            reigns = reigns_in(typed.text)
            return [each for reign in reigns if (each := self._dated(typed, reign))]
        except ValueError as error:
            self._doubt(typed, str(error))
            return []

    def _dated(self, typed: Borne, reign: Reign) -> Borne | None:
        began, ended = reign.years(self._years, typed.row.at(COLUMN), typed.text)
        if began is not None and began > self._year:
            self._warn(typed, f"“{typed.text}” begins after the campaign's year, so it is left out.")
            return None
        counted = began is not None or typed.text.partition(" ")[2].startswith(reign.text)
        borne = typed._replace(text=reign.text, began=typed.began if began is None else began, counted=counted)
        return borne._replace(held=False, ended=ended) if ended is not None and ended <= self._year else borne

    def _doubt(self, borne: Borne, message: str) -> None:
        where = " Make that change to the person's title (TITL), in a genealogy program or a text editor."
        self._report.note(borne.row.at(COLUMN), message + where if borne.row.record else message)

    def _set_aside(self, bearers: list[Borne]) -> str:
        """For what is no title. A roster can map a column to a field of its own, but a family tree cannot."""
        if not (bearers[0].row.record and self._has_room):
            return "left out"
        for each in bearers:
            self._styles[each.ref].append(each)
        return f"kept as plain text in the field “{STYLE_FIELD}”"

    def _add_styles(self) -> None:
        for index, (ref, styles) in enumerate(self._styles.items()):
            row, text = styles[0].row, "; ".join(dict.fromkeys(each.text for each in styles))
            if index == 0 and not self._style_field:
                self._draft.add("fields", FieldEntry.parse({"name": STYLE_FIELD}), row)
            details = {"field": STYLE_FIELD, "subject": ref, "value": text}
            self._draft.add("values", parsed(ValueEntry, details, row, self._report), row)

    def _warn(self, borne: Borne, message: str) -> None:
        self._report.note(borne.row.at(COLUMN), message, fatal=False)

    def _generations_to(self, ref: str, others: set[str]) -> float:
        """How far up someone's tree the nearest of these others is."""
        seen, latest, generations = {ref}, {ref}, 0
        while latest:
            listed = (self._people[each] for each in latest if each in self._people)
            latest = {parent for person in listed for parent in person.parents.values()} - seen
            seen, generations = seen | latest, generations + 1
            if latest & others:
                return generations
        return inf

    def _without_consorts(self, bearers: list[Borne]) -> list[Borne]:
        """Of a King and Queen who are married or share a child, the closer descendant of its holders has the title.

        If that does not decide, it is the man's. A widow or widower keeps it if nobody else alive bears it.
        """
        by_ref = {each.ref: each for each in bearers}
        refs, consorts = set(by_ref), dict[str, str]()

        def claim(borne: Borne) -> tuple[float, bool]:
            return self._generations_to(borne.ref, refs), self._people[borne.ref].sex != "M"

        for each in bearers:
            for spouse in (by_ref[ref] for ref in sorted(self._spouses[each.ref] & refs)):
                if each.name != spouse.name and not _in_turn(each, spouse) and claim(spouse) < claim(each):
                    consorts[each.ref] = spouse.ref
        reigning = any(each.held and each.ref not in consorts for each in bearers)
        left_out = {each.ref: each for each in bearers if each.ref in consorts and (reigning or not each.held)}
        for ref, consort in left_out.items():
            name, ruler = self._people[ref].name, self._people[consorts[ref]].name
            message = f"{name} is taken to be {consort.name} by marriage to {ruler}, and not to hold that title."
            if consort.row.record:
                message += f" It is {self._set_aside([consort])}."
            self._warn(consort, f"{message} If that is wrong, name the holder in a Titles sheet, or confer the title.")
        return [each for each in bearers if each.ref not in left_out]

    def _add_to_listed(self, entry: TitleEntry, bearers: list[Borne]) -> None:
        """The sheets of titles and past holders say more, so they come first."""
        for each in (each for each in bearers if each.ref not in {entry.holder, *self._past[entry.name.casefold()]}):
            if each.held:
                name = self._people[each.ref].name
                self._warn(each, f"The Titles sheet does not give {entry.name} to {name}, so it is left out here.")
            else:
                self._add_past_holder(entry.name, each)

    def _add_title(self, bearers: list[Borne]) -> None:
        holder = next((each for each in bearers if each.held), None)
        name = next((each for each in bearers if self._people[each.ref].sex == "M"), bearers[0]).name
        if _is_a_style(bearers) or name.endswith("."):
            fate, count = self._set_aside(bearers), len(bearers)
            several = f"{count:,} people are styled {name}. A title has one holder at a time, so it is {fate}."
            address = f"{name} is taken for a form of address, and is {fate}."
            self._warn(bearers[0], address if name.endswith(".") else several)
            return
        details: dict[str, Any] = {"name": name} | ({"holder": holder.ref, "since": holder.began} if holder else {})
        for each in bearers:
            form, of = form_and_name(each.text)
            if of and (sex := self._people[each.ref].sex):
                details[FORM_FIELDS[sex]] = form
        row = _cell(holder or bearers[0])
        self._draft.add("titles", parsed(TitleEntry, details, row, self._report), row)
        for past in (each for each in bearers if not (each.held or row.spoilt)):
            self._add_past_holder(name, past)

    def _add_past_holder(self, title: str, past: Borne) -> None:
        dated = past.began is None or past.ended is None or past.began <= past.ended
        details = {"title": title, "holder": past.ref, "began": past.began if dated else None, "ended": past.ended}
        self._draft.add("past_holders", parsed(PastHolderEntry, details, _cell(past), self._report), _cell(past))
        self._past[self._key(title)].add(past.ref)

    def _follow_the_blood(self) -> None:
        """A title that came down to its holder from another house does not go with the seat of one."""
        titles: list[TitleEntry] = self._draft.entries["titles"]
        for index, entry in enumerate(titles):
            holder = self._people.get(entry.holder)
            if holder and not (entry.passes or entry.law or entry.dynasty or entry.name.casefold() in self._here):
                past = (self._people[ref] for ref in self._past[self._key(entry.name)] if ref in self._people)
                outsiders = {person.ref for person in past if person.dynasty != holder.dynasty}
                if outsiders and not entry.is_an_office and self._generations_to(holder.ref, outsiders) < inf:
                    titles[index] = entry.model_copy(update={"passes": "law"})


def _cell(borne: Borne) -> Row:
    """Whatever is wrong with the title is reported in the cell that named it."""
    row, heading = borne.row, borne.row.headings.get(COLUMN, "")
    return Row(row.sheet, row.line, dict.fromkeys(("name", "title", "holder"), heading), record=row.record)
