"""A campaign's game file: printing it, changing it, and moving on its months."""

import sys
from typing import Annotated

from typer import Argument, Option, Typer

from application.game_file.game_changes import effect_of_change
from application.schedule.months import next_step
from cli.app import Campaign, pairs
from cli.printing import print_json
from cli.wiring import hosting
from cli.years import year_in
from domain.core.actors import HOST
from domain.core.refusals import require
from domain.core.years import date_in_words, month_of
from domain.game_file.reading import game_schema
from formats.game_files import Example, example_tables, game_called, parts_to_change, read_game, write_game

commands = Typer()


@commands.command()
def game(
    campaign: Campaign,
    file: Annotated[
        str | None, Argument(metavar="[NAME_OR_FILE]", help="See what changing to this game would do.")
    ] = None,
    merge: Annotated[bool, Option("--merge", help="Change only the keys that the file gives.")] = False,
    example: Annotated[Example | None, Option(help="Merge in these tables of birth and old age.")] = None,
    confirm: Annotated[bool, Option("--confirm", help="Make the change.")] = False,
    become: Annotated[
        list[str] | None, Option(metavar="SKILL=SKILL", help="What a skill that is removed becomes.")
    ] = None,
    reason: Annotated[str, Option(help="Why. Everyone can read this.")] = "Our own rules",
    year: Annotated[str | None, Option(help="Print the game as it was in this year.")] = None,
) -> None:
    """Print a campaign's game as TOML, or change it to another."""
    changing = file or example
    require(changing or not (confirm or become or merge), "no_file", "Name the game or the file to change to.")
    require(not (file and example), "two_games", "Give either a file or --example.")
    with hosting() as application:
        with application.read(campaign, year=None if changing else year_in(application, campaign, year)) as reader:
            rules = reader.rules
        if example:
            new = read_game(example_tables(example).encode(), rules)
        elif file:
            new = game_called(file, rules if merge else None, application.lookup(campaign, HOST))
        else:
            sys.stdout.buffer.write(write_game(rules).encode())  # TOML is UTF-8, whatever the terminal is
            return
        parts = parts_to_change(rules, new)
        input = {"parts": parts, "skills_become": pairs(become, "--become"), "reason": reason}
        effect = effect_of_change(application, campaign, input)
        print(*effect.changes, sep="\n")
        for figure in effect.figures:
            print(f"{figure.name}: {figure.before.in_words(figure.unit)} becomes {figure.after.in_words(figure.unit)}.")
        if confirm:
            application.act(campaign, "change_game", input)
        print("The game is changed." if confirm else "Nothing was changed. To go ahead, add --confirm.")


@commands.command("game-schema")
def schema() -> None:
    """Print the JSON Schema of a game file."""
    print_json(game_schema())


@commands.command()
def month(campaign: Campaign) -> None:
    """Begin the next month. After the last, that is the year's turn."""
    with hosting() as application:
        with application.ledger.state(campaign) as state:
            require(state.rules.months, "no_months", f"This game has no months. Try: regnal advance {campaign}")
            name, input = next_step(state.rules, state.year, month_of(state))
        application.act(campaign, name, input)
        with application.ledger.state(campaign) as state:
            waiting = " The move waits for its dice." if application.ledger.awaited(campaign) else ""
            print(f"It is {date_in_words(state.rules, state.year, month_of(state))}.{waiting}")
