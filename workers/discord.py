"""The Discord app's deferred replies and direct messages. Neither is prompt: no turn waits for Discord."""

from application.application import Application
from integrations.discord.deferred import call_alarms, finish_calls, has_calls
from integrations.discord.digests import DigestSender, digest_alarms, has_digests
from workers.duty import Duty


def send_digests(application: Application, campaign: str) -> None:
    DigestSender(application, campaign).deliver()


DUTIES = (
    Duty("discord_replies", has_calls, finish_calls, alarms=call_alarms),
    Duty("discord_digests", has_digests, send_digests, alarms=digest_alarms),
)
