"""A player's own missions, with each spy's report in words."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from domain.core.action_labels import label_of
from domain.core.facts import Mention, PlainTelling
from domain.dynasty.people import who
from domain.realm.territories import land
from domain.scouting.records import Findings, MarchFound, Mission, SpyReport, ValueFound
from domain.war.armies import mention_army
from projections.orders.dates import in_words
from projections.orders.wording import described
from projections.reading import names
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader

# Only a moderator who entered a mission for its player sees "over", because the report is not theirs to read.
Status = Literal["waiting", "recalled", "over", "not_sent", "exposed", "nothing", "rough", "exact"]

_SUMMARIES = {
    "waiting": "The report comes when {due} begins.",
    "recalled": "The mission was called off.",
    "over": "Only the spy's player can read the report.",
    "not_sent": "{spy} did not go.",
    "exposed": "{spy} was seen, and learned nothing. Everyone now knows of it.",
    "nothing": "{spy} learned nothing, and was not seen.",
    "rough": "{spy} was not seen, and learned this much:",
    "exact": "{spy} was not seen, and learned all of this:",
}


class MissionView(Struct, frozen=True):
    id: int
    spy: int
    spy_name: str
    target: Mention
    target_name: str
    year: int
    month: int
    due: str
    status: Status
    summary: str
    # What the spy learned, in sentences and as data. It was true just after the month began.
    learned: list[str]
    findings: Findings
    roll: int | None
    margin: int | None


class MissionQuery(Query):
    id: Id | None = None


def _march_told(found: MarchFound) -> PlainTelling:
    army, seen = mention_army(found.army), land(found.seen)
    if found.goal:
        return (army, " is secretly bound for ", land(found.goal), ".")
    if found.days:
        least, most = found.days
        further = f"{least} to {most} days" if least else f"less than {most} days"
        return (army, " will not stop at ", seen, f". Its secret goal lies {further} beyond it.")
    if found.moving:
        return (army, " is bound for ", seen, ", and has no orders to go further.")
    return (army, " stands in ", seen, ", and has no orders to march.")


def _value_told(found: ValueFound) -> PlainTelling:
    rough = f"at least {found.span[0]:,}, and less than {found.span[1]:,}" if found.span else "it is filled in"
    return (f"{found.field}, for ", found.subject, f": {(found.value or rough).rstrip('.')}.")


def _learned(reader: Reader, findings: Findings) -> Iterator[str]:
    tellings = [*map(_march_told, findings.marches), *map(_value_told, findings.values)]
    titles = names.titles(reader, (word for telling in tellings for word in telling if isinstance(word, Mention)))
    yield from ("".join(word if isinstance(word, str) else titles[word] for word in each) for each in tellings)
    for order in findings.orders:
        words = described(reader, [order.terms])[0] if order.terms else label_of(order.action)
        yield f"A sealed order repeats: {words}."
    if not (tellings or findings.orders):
        yield "There was no secret to find."


def _view(reader: Reader, mission: Mission, report: SpyReport | None) -> MissionView:
    errand, status = mission.errand, report.outcome if report else mission.status
    titles, due = names.titles(reader, (who(errand.spy), errand.target)), in_words(reader, errand.due)
    spy = titles[who(errand.spy)]
    summary = f"{_SUMMARIES[status].format(spy=spy, due=due)} {report.why if report else ''}".strip()
    findings = report.findings if report else Findings()
    learned = list(_learned(reader, findings)) if status in ("rough", "exact") else []
    about = (mission.id, errand.spy, spy, errand.target, titles[errand.target], *errand.due, due)
    roll, margin = (report.roll, report.margin) if report else (None, None)
    return MissionView(*about, status, summary, learned, findings, roll, margin)


def missions(reader: Reader, query: MissionQuery) -> list[MissionView]:
    """The spies whom you have sent, with their reports. The latest comes first."""
    now = reader.as_of(None)
    found = query.slice(each for each in reversed(now.all(Mission)) if query.id in (None, each.id))
    reports = now.many(SpyReport, (each.id for each in found))
    return [_view(now, each, reports.get(each.id)) for each in found]
