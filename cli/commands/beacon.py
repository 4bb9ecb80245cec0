"""A draw that waits for the drand beacon."""

from typing import Annotated

from typer import Option, Typer

from application.schedule.beacon import Signature, beacon_wait, hand_in
from cli.app import AsJson, Campaign
from cli.printing import print_json
from cli.wiring import hosting

commands = Typer()


@commands.command()
def beacon(
    campaign: Campaign,
    signature: Annotated[str | None, Option(metavar="HEX", help="The round's signature, fetched elsewhere.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the beacon round that a draw is waiting for, or hand its signature in.

    If the server cannot reach drand, fetch that round's signature from another drand relay, and give it here.
    """
    with hosting(campaign) as application:
        if signature is not None:
            hand_in(application, campaign, Signature.parse({"signature": signature}))
        wait = beacon_wait(application, campaign)
    print_json(wait) if as_json else print(wait or "Nothing is waiting for the beacon.")
