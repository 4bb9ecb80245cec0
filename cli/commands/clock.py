"""Turns on a schedule."""

from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from application.schedule.clock import (
    ClockStatus,
    Extension,
    Schedule,
    clock_status,
    dismiss_notice,
    extend,
    pause,
    remove_clock,
    resume,
    set_clock,
)
from cli.app import AsJson, Campaign
from cli.printing import print_json
from cli.wiring import hosting
from domain.core.actors import HOST
from domain.core.refusals import require

commands = Typer()


@commands.command()
def clock(
    campaign: Campaign,
    when: Annotated[str | None, Argument(help='Such as "Sundays at 20:00" or "every 3 days at noon".')] = None,
    zone: Annotated[str | None, Option(help="The campaign's time zone, such as Europe/London.")] = None,
    carry_over: Annotated[bool | None, Option("--carry-over/--no-carry-over", help="Go past held battles.")] = None,
    paused: Annotated[bool | None, Option("--pause/--resume")] = None,
    hours: Annotated[int | None, Option("--extend", help="Put off the next turn alone, by this many hours.")] = None,
    dismiss: Annotated[bool, Option("--dismiss", help="Dismiss the notice of a late turn.")] = False,
    off: Annotated[bool, Option("--off", help="Go back to advancing by hand.")] = False,
    as_json: AsJson = False,
) -> None:
    """Put turns on a schedule, or show it. A server or worker runs them.

    You can also write "Mon, Thu at 8pm" or "every other Friday at 18:30". There are no monthly schedules. If the server
    was down, one missed turn runs and the rest are skipped. Turns that are missed in a pause are not made up. While a
    battle is held, the year's turn waits, unless the schedule carries it over.

    When the clocks change for summer time, a turn at a skipped time runs an hour later, and one at a repeated time runs
    once. If the machine's clock jumps ahead and back, one turn may run early. The moderators are told, and can take the
    year back.
    """
    changes = {name: v for name, v in {"when": when, "zone": zone, "carry_over": carry_over}.items() if v is not None}
    if off and (changes or paused is not None or hours is not None or dismiss):
        raise BadParameter("Give --off by itself.")
    with hosting(campaign) as application:
        if changes:
            old = clock_status(application, campaign, HOST)
            require(old or zone, "no_zone", "Give the time zone too, as in --zone Europe/London.")
            set_clock(application, campaign, Schedule.parse((old.schedule if old else {}) | changes))
        if paused is not None:
            (pause if paused else resume)(application, campaign)
        if hours is not None:
            extend(application, campaign, Extension.parse({"hours": hours}))
        if dismiss:
            dismiss_notice(application, campaign)
        if off:
            remove_clock(application, campaign)
        face = clock_status(application, campaign, HOST)
    print_json(face) if as_json else print(_told(face) if face else f"{campaign} is advanced by hand.")


def _told(face: ClockStatus) -> str:
    if face.paused:
        state = "The clock is paused."
    elif face.seconds_left:
        state = f"The next turn is on {face.next_in_words}, in {face.countdown}."
    else:
        state = f"A turn has been due since {face.next_in_words}. {face.held or 'A server or worker will run it.'}"
    return "\n".join(filter(None, [f"{face.when}, {face.zone}.", state, face.notice]))
