"""A new moderator's checklist, which leads from an empty campaign to the first turn. Subjects add steps to it."""

from collections.abc import Iterator
from typing import get_args

from api.web.page_context import PageContext
from api.web.subjects import FirstStep, Stage
from application.members.membership import signed_in_members
from application.stored_webhook import WEBHOOK
from projections.reading.calendar import month_in
from projections.reading.lookups import played_by


def checklist(context: PageContext) -> list[FirstStep]:
    """It is empty once play has begun."""
    reader = context.reader
    if reader.present > reader.opened or month_in(reader) > 1 or context.archived:
        return []
    steps = [step for subject in context.subjects for source in subject.first_steps for step in source(context)]
    if all(step.done or step.optional for step in steps):
        return []
    return sorted(steps, key=lambda step: get_args(Stage).index(step.stage))


def _players(context: PageContext) -> dict[int, str]:
    """A co-player is left out, because they play what their player does."""
    accounts, names = context.application.accounts, context.reader.members
    co_players = accounts.co_players(context.campaign)
    present = (member for member in accounts.members(context.campaign) if not member.revoked)
    return {each.id: names[each.id] for each in present if each.role == "player" and each.id not in co_players}


def setting_up(context: PageContext) -> Iterator[FirstStep]:
    changed = any(context.listed("actions", name=name, limit=1) for name in ("set_rules", "change_game"))
    yield FirstStep(
        "rules",
        "Look over the house rules",
        "/try/set_rules",
        "The game works as it is, and you can change its rules later.",
        done=changed,
        optional=True,
    )
    linked = {link.member for link in context.application.accounts.credentials(context.campaign, "link")}
    yield FirstStep(
        "invitations",
        "Invite your players",
        "/members",
        "Make a sign-in link for each player, and send it to them in private.",
        done=bool((linked | signed_in_members(context.application, context.campaign)) & _players(context).keys()),
    )
    yield FirstStep(
        "play",
        "Post the news to Discord",
        "/webhook",
        "Regnal can post what happens to a channel of yours.",
        done=WEBHOOK.get(context.application, context.campaign) is not None,
        optional=True,
    )
    yield _beginning(context)


def giving_houses(context: PageContext) -> Iterator[FirstStep]:
    if not context.has("dynasty"):
        return
    players, reword = _players(context), context.reader.rules.words.reword
    waiting = [name for member, name in players.items() if not played_by(context.reader, member)]
    yield FirstStep(
        "players",
        reword("Give each player a house"),
        "/do/hand_over_house",
        f"Still without a character: {', '.join(waiting)}." if waiting else "A player can also create a character.",
        done=bool(players) and not waiting,
        other_way=("assign a character", "/do/assign_character"),
    )


def _beginning(context: PageContext) -> FirstStep:
    rules = context.reader.rules
    if not rules.years:
        rolled = bool(context.listed("rolls", limit=1))
        return FirstStep("play", "Make the first roll", "/do/roll", "Everyone can check each roll.", done=rolled)
    if len(rules.months) > 1:
        hint = f"Let the players act in {rules.months[0]} first. The year's turn comes after the last month."
        now = {"from_year": context.reader.present, "from_month": 1}
        return FirstStep("play", "Begin the next month", "/do/next_month", hint, input=now)
    return FirstStep("play", "Run the first turn", "/advance", "You see what may happen before any dice are rolled.")
