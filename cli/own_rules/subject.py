"""A campaign's own tables, and the effect of a change of rules."""

from pathlib import Path
from typing import Annotated

from msgspec import Struct
from typer import Argument, BadParameter, Option, Typer

from application.inputs import decoded
from application.own_rules.rule_changes import preview, rule_changes
from cli.app import AsJson, Campaign
from cli.printing import print_json, print_outcome, print_table
from cli.wiring import hosting
from domain.own_rules.effects import Figure, RuleChange
from formats import rule_files

commands = Typer()


class _Compared(Struct):
    figure: str
    now: str
    after: str


def print_effect(figures: list[Figure], changes: list[RuleChange]) -> None:
    rules = [_Compared(f"House rule {c.rule}", str(c.before).lower(), str(c.after).lower()) for c in changes]
    print_table(rules + [_Compared(f.name, f.before.in_words(f.unit), f.after.in_words(f.unit)) for f in figures])


@commands.command()
def tables(
    campaign: Campaign,
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="Tables in TOML, to compare or adopt.")] = None,
    example: Annotated[rule_files.Example | None, Option(help="A set that comes with Regnal, for FILE.")] = None,
    adopt: Annotated[bool, Option("--adopt", help="Put them in force. Without this, nothing changes.")] = False,
    reason: Annotated[str | None, Option(help="Everyone can read this.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the tables in force as TOML, or show the exact effect of others and adopt them."""
    if (file and example) or (adopt and not (file or example)):
        raise BadParameter("Give either a file or --example.", param_hint="FILE")
    with hosting(campaign) as application:
        if file:
            with file.open("rb") as opened:
                input = rule_files.read_tables(opened.read(rule_files.MAX_FILE + 1))
        elif example:
            input = rule_files.read_tables(rule_files.example(example).encode())
        else:
            with application.read(campaign) as reader:
                in_force = reader.rules.tables
            print_json(in_force) if as_json else print(rule_files.write_tables(in_force), end="")
            return
        input |= {"reason": reason} if reason else {}
        figures = preview(application, campaign, "set_tables", input)
        changes = rule_changes(application, campaign, "set_tables", input)
        outcome = application.outcome(campaign, application.act(campaign, "set_tables", input)) if adopt else None
    if as_json:
        print_json(figures)
    else:
        print_effect(figures, changes)
        if outcome:
            print_outcome(outcome)
        else:
            print("Nothing has changed. Add --adopt to put these tables in force.")


@commands.command("preview")
def preview_action(
    campaign: Campaign,
    action: Annotated[str, Argument(help="set_rules, set_tables, roll_table, set_yearly_table or end_yearly_table.")],
    input: Annotated[str, Argument(metavar="JSON", help="As for `regnal act`.")],
    as_json: AsJson = False,
) -> None:
    """Show the exact effect of a change of rules or a table of your own. Nothing is changed or rolled."""
    with hosting(campaign) as application:
        given = decoded(input)
        figures, changes = (
            preview(application, campaign, action, given),
            rule_changes(application, campaign, action, given),
        )
    print_json(figures) if as_json else print_effect(figures, changes)


SUBJECT = commands
