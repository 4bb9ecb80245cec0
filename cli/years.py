"""A year on the command line."""

from contextlib import suppress

from typer import BadParameter

from application.application import Application
from domain.core.rules import Rules


def year_under(rules: Rules, typed: str) -> int:
    """A bare number is the log's own count, which programs send. Anything else is read as the game writes it."""
    with suppress(ValueError):
        return int(typed)
    from formats.reports import ImportReport, Place  # slow to load
    from formats.spreadsheets.years import Years

    years, doubts = Years(rules), ImportReport()
    try:
        year = years.read(typed.strip(), Place())
    except ValueError:
        year = None
    years.note_doubts(doubts)
    if year is None or doubts.warnings or doubts.problems:
        example = rules.words.year(262)
        raise BadParameter(f"{typed} is not a year of this game. Type one such as {example}.", param_hint="--year")
    return year


def year_in(application: Application, campaign: str, typed: str | None) -> int | None:
    if typed is None:
        return None
    with application.read(campaign) as reader:
        return year_under(reader.rules, typed)
