"""A player in Discord, who rolls, and audits a roll, which a worker answers. Discord never sends a call twice."""

import threading
from contextlib import suppress
from itertools import count
from random import Random

import httpx

from application.accounts import NewMember
from application.application import Application
from benchmarks.faults.channel import Channel
from benchmarks.rig.bench import CAMPAIGN
from benchmarks.rig.discord_app import COMMAND, DEFERRED, Signer

USER = 1


class Caller:
    def __init__(self, application: Application, signer: Signer, channel: Channel) -> None:
        member = application.accounts.add(CAMPAIGN, NewMember(name="Caller")).id
        application.accounts.link_discord(CAMPAIGN, member, str(USER), member)
        self._application, self._signer, self._channel, self._member = application, signer, channel, member
        self._rolled: set[int] = set()
        self.deferred: set[int] = set()

    def keep_calling(self, random: Random, urls: list[str], leaving: threading.Event) -> None:
        with httpx.Client(timeout=30, trust_env=False) as client:
            for id in count(1):
                name, option = ("audit", ("roll", 1)) if id % 2 else ("roll", ("dice", f"d20 call {id}"))
                call = self._signer.call(id, USER, COMMAND, name, [{"name": option[0], "value": option[1]}])
                with suppress(httpx.HTTPError):
                    reply = client.post(f"{random.choice(urls)}/discord/interactions", **call).raise_for_status().json()
                    if reply["type"] == DEFERRED:
                        self.deferred.add(id)
                    if name == "roll" and (reply["type"] == DEFERRED or reply["data"]["content"].startswith("**")):
                        self._rolled.add(id)
                if leaving.wait(random.uniform(1, 2)):
                    return

    def unanswered(self) -> set[int]:
        return self.deferred - self._channel.completed

    def losses(self) -> list[str]:
        """`LossChecks` looks for a roll that was done twice."""
        actions = self._application.listed(CAMPAIGN, "actions", {"name": "roll", "limit": 10**6})
        typed = {action.input["expression"] for action in actions}
        return [
            *(f"Call {id} was deferred and never answered." for id in sorted(self.unanswered())),
            *(
                f"Call {id} was taken, and never rolled."
                for id in sorted(self._rolled)
                if f"d20 call {id}" not in typed
            ),
        ]
