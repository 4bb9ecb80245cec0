"""The effect of a change of rules."""

from typing import Annotated

from msgspec import Struct
from typer import Argument, Typer

from application.inputs import decoded
from application.own_rules.rule_changes import preview, rule_changes
from cli.app import AsJson, Campaign
from cli.printing import print_json, print_table
from cli.wiring import hosting
from domain.own_rules.effects import Figure, RuleChange

commands = Typer()


class _Compared(Struct):
    figure: str
    now: str
    after: str


def print_effect(figures: list[Figure], changes: list[RuleChange]) -> None:
    rules = [_Compared(f"House rule {c.rule}", str(c.before).lower(), str(c.after).lower()) for c in changes]
    print_table(rules + [_Compared(f.name, f.before.in_words(f.unit), f.after.in_words(f.unit)) for f in figures])


@commands.command("preview")
def preview_action(
    campaign: Campaign,
    action: Annotated[str, Argument(help="set_rules, roll_for_group or end_yearly_table.")],
    input: Annotated[str, Argument(metavar="JSON", help="As for `regnal act`.")],
    as_json: AsJson = False,
) -> None:
    """Show the exact effect of a change of house rules, or of a roll for a group. Nothing is changed."""
    with hosting(campaign) as application:
        given = decoded(input)
        figures, changes = (
            preview(application, campaign, action, given),
            rule_changes(application, campaign, action, given),
        )
    print_json(figures) if as_json else print_effect(figures, changes)


SUBJECT = commands
