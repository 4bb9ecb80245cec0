"""Send a server inputs that are just inside its limits, from several members at once, and stop it if it passes 1 GB."""

import argparse
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx

from application.accounts import NewMember
from benchmarks.largest_inputs import CASES, Case, Sent
from benchmarks.rig.bench import DATABASES, server_for
from benchmarks.rig.installation import Process
from benchmarks.rig.processor import family_of
from benchmarks.rig.realistic import CAMPAIGN, Campaign, realistic

CAP = 1_000_000_000
PLAYERS, MODERATORS = 6, 3
# A request that is told to wait for its lane tries again so often.
TRIES = 40


def _resident(pid: int) -> int:
    """In bytes. Libraries that processes share count for each of them, so the sum errs on the safe side."""
    with suppress(OSError):
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return 0


class Cap:
    """It kills a server whose processes together pass the cap, as a container's limit would."""

    def __init__(self, server: Process) -> None:
        self._server, self.peak = server, 0
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while self._server.poll() is None:
            self.peak = max(self.peak, held := sum(map(_resident, family_of(self._server.pid))))
            if held > CAP:
                self._server.kill()
            time.sleep(0.02)


def _status(client: httpx.Client, sent: Sent, headers: dict[str, str]) -> int | str:
    try:
        for _ in range(TRIES):
            reply = client.request(sent.method, sent.path, content=sent.content, headers=headers | sent.headers)
            if reply.status_code != 429:
                break
    except httpx.TransportError:
        return "no reply"
    return reply.status_code


def _senders(campaign: Campaign) -> dict[str, list[tuple[int, int]]]:
    """By role, each member's id and their character's."""
    accounts, head = campaign.application.accounts, campaign.players[0].head
    added = [accounts.add(CAMPAIGN, NewMember(name=f"Moderator {n}", role="moderator")) for n in range(MODERATORS)]
    players = [(player.member, player.head) for player in campaign.players[:PLAYERS]]
    return {"player": players, "moderator": [(member.id, head) for member in added]}


def _rows(campaign: Campaign, cases: list[Case]) -> Iterator[tuple[str, bool]]:
    """One server takes them all, so memory that an input leaves behind counts against the later ones."""
    (server, client), senders = campaign.installation.site(), _senders(campaign)
    cap, client.timeout = Cap(server), httpx.Timeout(600)
    for case in cases:
        requests = [
            (sent, campaign.cookie(member) | campaign.bearer(member))
            for role, make in case.makers.items()
            for member, head in senders[role]
            for sent in [make(head)]
        ]
        cap.peak, start = 0, time.monotonic()
        with ThreadPoolExecutor(len(requests)) as pool:
            statuses = Counter(pool.map(lambda request: _status(client, *request), requests))
        survived = server.poll() is None and statuses.keys() <= set(case.expected)
        replies = ", ".join(f"{count} × {status}" for status, count in statuses.items())
        peak = f"{cap.peak / 1e6:.0f} MB" if survived else f"**{cap.peak / 1e6:.0f} MB, failed**"
        yield f"| {case.name} | {replies} | {peak} | {time.monotonic() - start:.0f} s |", survived
        if server.poll() is not None:
            return


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.memory", description=__doc__)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--only", action="append", default=[], help="only the inputs that have this word in their name")
    asked, survived = parser.parse_args(), True
    cases = [case for case in CASES if not asked.only or any(word in case.name for word in asked.only)]
    print("| Input | Replies | The server's peak | Time |\n|---|---|---|---|", flush=True)
    with server_for(asked.database) as postgres, realistic(postgres) as campaign:
        for row, well in _rows(campaign, cases):
            print(row, flush=True)
            survived &= well
        if not survived:
            print(campaign.installation.log.read_text(errors="replace")[-5_000:], file=sys.stderr)
    raise SystemExit(0 if survived else 1)


if __name__ == "__main__":
    main()
