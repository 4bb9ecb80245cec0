"""The odds of a contest. The challenge itself is an action, and has its command from that."""

from domain.contests.challenging import ContestName, HoldContest, contest_called
from domain.contests.rules import ContestRules
from domain.core.fields import CharacterId, Form
from domain.dynasty.people import Character
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message
from integrations.posts.bulletins import Bulletin, PostItem
from projections.contests.lists import odds_between


class Pairing(Form):
    contest: ContestName
    challenger: CharacterId
    opponent: CharacterId


@command("contest-odds", needs=HoldContest.NAME)
def contest_odds(context: CommandContext, asked: Pairing) -> Message:
    """The exact chances of two characters in one of the game's contests."""
    with context.reading() as reader:
        kind = contest_called(ContestRules.of(reader), asked.contest)
        pair = reader.one(Character, asked.challenger), reader.one(Character, asked.opponent)
        odds = odds_between(reader, kind, pair)
    return context.telling(Bulletin(f"The odds of {kind.name}", "contests", [], [PostItem(odds.in_words(pair))]))


SUBJECT = (contest_odds,)
