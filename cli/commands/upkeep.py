"""Looking after the dice and the read models."""

from typing import Annotated

from typer import Option, Typer

from cli.app import Campaign
from cli.wiring import hosting

commands = Typer()


@commands.command()
def epoch(
    campaign: Campaign,
    reason: Annotated[str, Option(help="Everyone can read this.")] = "The host restored files or replaced the key.",
) -> None:
    """Start a campaign's dice afresh. Do so after a lost key, or after copying database files back by hand.

    Regnal does this by itself when a database is behind the draws that are noted in the folder REGNAL_DRAW_MARKS. It
    cannot notice a copy if that folder was put back too, is missing or cannot be written.
    """
    with hosting() as application:
        application.ledger.begin_epoch(campaign, reason)
        application.publish(campaign)
    print(f"The dice of {campaign} have begun a new epoch. The audit lists it.")


@commands.command()
def rebuild() -> None:
    """Make every read model and snapshot again from the events.

    The log of events is the only true record. Regnal also builds a damaged snapshot or table again by itself.
    """
    with hosting() as application:
        for campaign in application.campaigns():
            application.projector.rebuild(campaign)
            print(f"Rebuilt {campaign}.")


@commands.command()
def proofread() -> None:
    """Rebuild the read models, and say where the old ones were wrong.

    Read models are the tables that pages are read from. Regnal also makes this check by itself once a week.
    """
    with hosting() as application:
        for campaign in application.campaigns():
            if faults := application.projector.proofread(campaign):
                print(f"{campaign}: these read models differed from the log, and are mended: {', '.join(faults)}.")
            else:
                print(f"{campaign}: the read models agree with the log.")
