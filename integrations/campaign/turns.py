"""The moderators' forecast, and advancing the year."""

from fractions import Fraction

from application.campaign.forecasts import forecast_of
from domain.campaign.turn import Advance
from domain.core.fields import Form
from domain.lifecycle.forecast import Risk
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import DANGER, Button, Message
from integrations.posts.bulletins import Bulletin, PostItem
from projections.reading import lookups
from projections.reading.reader import Reader
from projections.reading.rolls import ActionQuery, actions

# What the confirming button's id begins with.
ADVANCE = "advance"
RISKS_SHOWN = 12


class Advancing(Form):
    carry_over: bool = False
    """Go ahead although a moderator is holding a battle."""


def turn_code(reader: Reader) -> str:
    """It changes with every turn that is asked for, so no confirmation outlives one, even one that is taken back."""
    latest = actions(reader, ActionQuery(name=Advance.NAME, descending=True, limit=1))
    return f"{reader.present}/{latest[0].id if latest else 0}"


def _in_words(risk: Risk) -> str:
    roll, death = f"{risk.name}: {risk.purpose.replace('_', ' ')}", Fraction(risk.death)
    return f"{roll}, {float(death):.0%} to die" if death else roll


def _forecast(context: CommandContext, title: str) -> tuple[Bulletin, str]:
    with context.reading() as reader:
        played, code = {person.id for person in lookups.played(reader)}, turn_code(reader)
    coming = forecast_of(context.application, context.call.campaign, context.viewer)
    risks = sorted(coming.risks, key=lambda risk: (risk.character not in played, -Fraction(risk.death)))
    items = [PostItem(_in_words(risk)) for risk in risks[:RISKS_SHOWN]]
    deadly = sum(bool(Fraction(risk.death)) for risk in risks)
    lead = [f"Rolls that can kill: {deadly:,}. Deaths to expect: {coming.expected_deaths:,.1f}."]
    return Bulletin(title.format(coming.year), "advance", lead, items, more=len(risks[RISKS_SHOWN:])), code


@command("forecast", role="moderator", private=True, slow=True, subject="lifecycle")
def forecast(context: CommandContext, asked: Form) -> Message:
    """Who is at risk in the coming turn. Players' characters come first."""
    return context.telling(_forecast(context, "The forecast for {}")[0])


@command("advance", role="moderator", private=True, slow=True, needs=Advance.NAME)
def advance(context: CommandContext, asked: Advancing) -> Message:
    """Advance one year. You see the forecast first, and confirm."""
    bulletin, code = _forecast(context, "Advance to {}?")
    target = f"{ADVANCE}:{context.call.campaign}:{code}:{asked.carry_over:d}"
    return context.telling(bulletin, [[Button("Advance the year", DANGER, target)]])
