"""The golden logs, read as plain JSON."""

import json
import lzma
from hashlib import sha256
from pathlib import Path

HERE = Path(__file__).parent
RELEASE = HERE / "741f3d3"
RELEASES = [RELEASE, HERE / "f41a294"]
LOGS = {path.name.removesuffix(".jsonl.xz"): path for path in sorted(HERE.glob("logs/*.jsonl.xz"))}
ADD_ONE = "Write tests/golden/scenarios/NAME.py with these in it, and run `python -m tests.golden.add NAME`."


def write_digests(folder, name, paths):
    lines = (f"{sha256(path.read_bytes()).hexdigest()}  {path.relative_to(folder).as_posix()}\n" for path in paths)
    (folder / f"digests/{name}.sha256").write_text("".join(lines))


def lines_of(name):
    return lzma.decompress(LOGS[name].read_bytes()).splitlines()


def stored_facts(lines):
    """Each event and each sealed part, with its `type`, `v` and `data`."""
    for line in map(json.loads, lines):
        yield line["event"]
        yield from line.get("sealed", ())


def orders_in(lines):
    for fact in stored_facts(lines):
        if fact["type"] == "order":
            yield fact["data"]
        elif fact["type"] == "action_taken" and "order" in fact["data"]:
            yield fact["data"]["order"]
