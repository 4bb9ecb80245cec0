"""Outlooks beside a turn, and the forecasts of the dearest games beside that of `crowns`, in processor time."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

from application.campaign.forecasts import forecast_of
from application.outlook import outlooks
from benchmarks.rig.bench import Bench, Figure, ratio
from benchmarks.rig.kingdoms import OPENED, YEARS
from benchmarks.rig.processor import spent
from benchmarks.rig.realistic import CAMPAIGN, Campaign, realistic
from domain.dynasty.people import Character

SKILLS = ("prowess", "command", "stewardship", "diplomacy", "guile")
Table = dict[str, Any]


def _seconds(work: Callable[[], object]) -> float:
    return spent(work, os.getpid())


def outlook(bench: Bench) -> Iterator[Figure]:
    with realistic(bench.postgres) as campaign:
        application = campaign.application
        with application.ledger.state(CAMPAIGN) as state:
            sizes = {each.house: len(state[Character].where("living_in", each.house)) for each in campaign.players}
        houses, outlooks_of = sorted(sizes, key=sizes.__getitem__), {}
        for house in (houses[0], houses[len(houses) // 2], houses[-1]):
            outlooks.ask(application, CAMPAIGN, house)
            seconds = _seconds(partial(outlooks.work_out, application, CAMPAIGN, house))
            outlooks_of[house] = seconds, outlooks.outlook_of(application, CAMPAIGN, house).outlook
        years = ({"from_year": OPENED + YEARS + later, "carry_over": True} for later in range(3))
        turn = median(_seconds(partial(application.act, CAMPAIGN, "advance", year)) for year in years)
    for house, (seconds, found) in outlooks_of.items():
        assert found
        yield ratio(f"The outlook of a house of {sizes[house]}, over a turn", seconds, turn, 10, f"; {found.runs} runs")


def _table(number: int, leads_to: Callable[[int], int | None], yearly: bool, sides: int) -> Table:
    """Each face has a row of its own. The lowest kills, and the others may lead to another table."""
    rows: list[Table] = [{"low": 1, "high": 1, "outcome": "Dead", "effect": "dies"}]
    for face in range(2, sides + 1):
        following = leads_to(face)
        rows.append({"low": face, "high": face, "outcome": "On"} | ({"then": f"T{following}"} if following else {}))
    when = {"when": "yearly"} if yearly else {}
    modifiers = [{"skill": skill} for skill in SKILLS]
    return {"name": f"T{number}", "dice": f"d{sides}", "modifiers": modifiers, "rows": rows, **when}


def _chain(length: int, yearly: int = 1, sides: int = 100) -> list[Table]:
    """Each table leads to all that come after it. The first few are rolled every year."""

    def leads_to(number: int, face: int) -> int | None:
        return number + 1 + face % (length - number) if number < length else None

    return [_table(n, partial(leads_to, n), n <= yearly, sides) for n in range(1, length + 1)]


def _birth_table(number: int) -> Table:
    """The first has 39 rows that lead on to the others, which is as many ways through them as there may be."""
    rows = [{"low": 20 * n + 1, "high": 20 * n + 20, "outcome": f"End {number} {n}", "effects": []} for n in range(50)]
    onward = [row | {"then": f"B{1 + n % 11}"} for n, row in enumerate(rows[:39])]
    first = {"from_age": 0, "rows": onward + rows[39:]}
    return {"name": f"B{number}", "sides": 1_000, "rows": rows} | ({} if number else first)


NAMED_TABLES = {
    "5 chained d100 tables": _chain(5),
    "10 chained d100 tables, each rolled every year": _chain(10, yearly=10),
    "60 chained d100 tables": _chain(60),
    "60 separate d100 tables, each rolled every year": [_table(n, lambda _: None, True, 100) for n in range(1, 61)],
    "60 chained d100 tables, each rolled every year": _chain(60, yearly=60),
}


GAMES: dict[str, Table] = {name: {"named_tables": tables} for name, tables in NAMED_TABLES.items()}
GAMES["those and 12 chained d1000 birth tables"] = {"tables": {"birth": list(map(_birth_table, range(12)))}}


def _give_everyone_skills(campaign: Campaign) -> None:
    """People with the same skills have the same odds, so it is dearest when few are alike."""
    with campaign.application.ledger.state(CAMPAIGN) as state:
        living = state[Character].where("alive", True)
    edits = []
    for person in living:
        levels = {skill: person.id // 5**place % 5 for place, skill in enumerate(SKILLS)}
        edits.append({"character": person.id, "was": {"skills": person.skills}, "to": {"skills": levels}})
    campaign.application.act(CAMPAIGN, "update_almanac", {"edits": edits, "reason": "As on their sheets."})


def forecasts(bench: Bench) -> Iterator[Figure]:
    with realistic(bench.postgres) as campaign:
        application = campaign.application
        _give_everyone_skills(campaign)
        forecast = partial(_seconds, partial(forecast_of, application, CAMPAIGN))
        usual = median(forecast() for _ in range(5))
        for name in filter(bench.wants, GAMES):
            application.act(CAMPAIGN, "change_game", {"parts": GAMES[name]})
            yield ratio(f"A forecast with {name}, over that of `crowns`", forecast(), usual, 10)
