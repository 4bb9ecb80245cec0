"""A campaign's front page, its chronicle and its reports."""

from fastapi import Response
from msgspec import structs

from api.dynasty.houses import by_standing
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.fields import MAX_NAME, Form, Name
from domain.core.records import RECORDS
from domain.core.years import MonthBegan
from domain.moderation.announcements import Announced
from projections.reading import names, reports
from projections.reading.calendar import month_in
from projections.reading.chronicle import latest_year_first
from projections.reading.digest import Section, digest_of, weighty_news
from projections.reading.on_behalf import entered_among

router = PageRouter()

NEWS_SHOWN = 8
HOUSES_IN_A_REPORT = 100
LINES_IN_A_REPORT = 200
HOUSES_SHOWN = 12


@router.page("")
def front(context: PageContext) -> Response:
    reader, houses = context.reader, by_standing(context)
    turned = reports.turn_of(reader, reader.year)
    report = reports.report(reader, reader.year, lines=0) if turned else None
    digest = weighty_news(reader)
    # An announcement has a place of its own on this page.
    stories = [told for story in digest.stories if (told := [line for line in story if line.type != Announced.TYPE])]
    headlines = {line.event for story in digest.stories for line in story}
    enough, shown_apart = NEWS_SHOWN + len(headlines) + month_in(reader) - 1, (Announced.TYPE, MonthBegan.TYPE)
    latest = context.listed("chronicle", year=reader.year, descending=True, limit=enough)
    others = [line for line in latest if not (line.struck or line.event in headlines or line.type in shown_apart)]
    living = [house for house in houses if house.living] or houses
    return context.render(
        "front.html",
        report=report,
        digest=structs.replace(digest, stories=stories),
        eventful=bool(digest) or any(not (line.struck or line.type == MonthBegan.TYPE) for line in latest),
        lately=others[:NEWS_SHOWN][::-1],
        houses=living[:HOUSES_SHOWN],
        all_houses=len(houses),
    )


@router.page("/chronicle")
def chronicle(context: PageContext) -> Response:
    filters = {name: context.query.get(name) for name in ("type", "dynasty")}
    lines, more = context.paged("chronicle", 120, until=context.reader.year, descending=True, **filters)
    for_others = entered_among(context.reader, {line.played_in for line in lines})
    return context.render("chronicle.html", lines=latest_year_first(lines), for_others=for_others, more=more)


def _in_pages(sections: list[Section]) -> list[list[Section]]:
    """A house with more news than a page holds goes on over the next."""
    pages: list[list[Section]] = [[]]
    room = LINES_IN_A_REPORT
    for section in sections:
        lines, lesser = section.lines, section.lesser
        while lines or lesser:
            if len(pages[-1]) == HOUSES_IN_A_REPORT or room < min(len(lines) + len(lesser), LINES_IN_A_REPORT):
                pages.append([])
                room = LINES_IN_A_REPORT
            part = structs.replace(section, lines=lines[:room], lesser=lesser[: max(room - len(lines), 0)])
            pages[-1].append(part)
            lines, lesser = lines[len(part.lines) :], lesser[len(part.lesser) :]
            room -= len(part.lines) + len(part.lesser)
    return pages


@router.page("/reports/{year:number}")
def report(context: PageContext, year: int) -> Response:
    reader = context.reader
    if year > reader.present and (ruling := reports.taking_back(reader, year)):
        lines, more = context.paged("chronicle", LINES_IN_A_REPORT, action=ruling.turn)
        return context.render("report_taken_back.html", year=year, ruling=ruling, lines=lines, more=more)
    digest = digest_of(reader, year)
    pages = _in_pages(digest.houses)
    houses, more = pages[context.page - 1] if context.page <= len(pages) else [], len(pages) > context.page
    found = reports.of_whole_year(reader, year) if reports.turn_of(reader, year) else None
    return context.render("report.html", year=year, report=found, digest=digest, houses=houses, more=more)


class _Search(Form):
    q: Name | None = None


@router.page("/search")
def search(context: PageContext) -> Response:
    text = _Search.parse({"q": context.query.get("q", "").strip()[:MAX_NAME] or None}).q
    kinds = [kind for kind in sorted(context.links) if kind in RECORDS and "name" in RECORDS[kind].__struct_fields__]
    found = {kind: names.search(context.reader, kind, text, 60) for kind in kinds} if text else {}
    return context.render("search.html", text=text or "", found={kind: some for kind, some in found.items() if some})
