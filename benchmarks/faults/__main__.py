"""Inflict faults on real processes, shared between the databases, and report what was lost. It needs Linux."""

import argparse
import traceback
from concurrent.futures import ProcessPoolExecutor, as_completed
from statistics import median

from benchmarks.faults.run import AIMS, Findings, run_on
from benchmarks.rig.bench import DATABASES

MUST_RECOVER_IN = 30


def report(found: Findings) -> None:
    moments = list(dict.fromkeys(AIMS))
    print(f"| Fault | {' | '.join(moments)} |\n|{'---|' * (len(moments) + 1)}")
    for name in sorted({name for name, _ in found.faults}):
        print(f"| {name.replace('_', ' ')} | {' | '.join(str(found.faults[name, moment]) for moment in moments)} |")
    print(f"\n{found.faults.total()} faults, {found.events:,} events.")
    print(f"{found.acknowledged.total():,} acknowledged actions: {dict(found.acknowledged.most_common())}.")
    print(f"{found.posts:,} posts were made, and {found.deferred:,} calls from Discord deferred to a worker.")
    print(f"{found.direct_messages:,} direct messages were sent to a player who had {found.gifts:,} gifts.")
    print(f"Replies by status: {dict(sorted(found.statuses.items()))}.")
    print(f"The year was done {median(found.recoveries):.1f} s after the parts came back, at the median,", end=" ")
    print(f"and {max(found.recoveries):.1f} s at most.")
    print(*found.losses or ["Nothing was lost."], sep="\n", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="it fixes the faults, their order and their aim")
    parser.add_argument("--living", type=int, default=1_000)
    parser.add_argument("--database", choices=DATABASES, action="append", help="by default, both")
    asked = parser.parse_args()
    databases = asked.database or list(DATABASES)
    share = -(-asked.faults // len(databases))
    sound = True
    # A run is mostly waiting, so the databases are tested side by side.
    with ProcessPoolExecutor() as pool:
        runs = {pool.submit(run_on, name, share, asked.seed, asked.living): name for name in databases}
        for done in as_completed(runs):
            print(f"\n## {DATABASES[runs[done]]}\n", flush=True)
            if error := done.exception():  # shown at once, since the other run may take another hour
                traceback.print_exception(error)
                sound = False
            else:
                report(found := done.result())
                sound &= not found.losses and max(found.recoveries) <= MUST_RECOVER_IN
    return 0 if sound else 1


if __name__ == "__main__":
    raise SystemExit(main())
