"""A player who has asked for direct messages, and must hear of every gift that the moderator makes them."""

from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from application.accounts import NewMember
from benchmarks.faults.channel import Channel
from benchmarks.faults.players import Players
from benchmarks.rig.bench import CAMPAIGN
from benchmarks.rig.population import Population
from benchmarks.rig.servers import eventually
from integrations.discord.digests import DIGESTS
from integrations.discord.wishes import DiscordPreferences, set_preferences

USER = "2"
# A message comes at most once a minute, and has room for only so many notices.
SECONDS_TO_A_GIFT = 20


class Listener:
    def __init__(self, people: Population, channel: Channel) -> None:
        self._application, self._channel, accounts = people.application, channel, people.application.accounts
        member = accounts.add(CAMPAIGN, NewMember(name="Listener")).id
        accounts.link_discord(CAMPAIGN, member, USER, member)
        set_preferences(self._application, CAMPAIGN, member, DiscordPreferences(direct_messages=True))
        hermit = {"ref": "hermit", "name": "Hermit", "born": people.year - 30, "player": member, "exempt": True}
        people.act("import_roster", people=[hermit])
        self._character = people.the_living()[-1].id
        self.gifts: list[str] = []

    def keep_receiving(self, players: Players) -> None:
        for number in count(1):
            reason = f"Gift {number} of the hermit"
            if players.ask("grant_money", {"character": self._character, "amount": 1, "reason": reason}):
                self.gifts.append(reason)
            if players.leaving.wait(SECONDS_TO_A_GIFT):
                return

    def _untold(self) -> list[str]:
        sent = "\n".join(self._channel.direct_messages)
        return [gift for gift in self.gifts if gift not in sent]

    def losses(self) -> list[str]:
        """A killed worker's lease and the gap between messages are ended, to spare waiting for them."""
        application, now = self._application, self._application.ledger.clock()
        DIGESTS.amend(
            application,
            CAMPAIGN,
            lambda state: replace(
                state,
                look_at=now,
                not_before=now,
                holder=None,
                users={user: replace(told, sent=None) for user, told in state.users.items()},
            ),
        )
        application.wake(CAMPAIGN)
        with suppress(AssertionError):  # the losses name them
            eventually(lambda: not self._untold())
        return [f"{gift} was in no direct message." for gift in self._untold()]
