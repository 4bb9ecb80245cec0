"""Compare the list `relationship` with Gramps' relationship calculator, on random pairs of blood kin."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.rig.royals import CAMPAIGN, ROYAL92, import_royals, lines_up
from cli.settings import Settings
from cli.wiring import build_application
from domain.dynasty.people import Character
from projections.kinship.relationships import Relationship

AGREE = "The same ancestors, generations and name"
# What Gramps says when its lists of words run out.
_DISTANT = re.compile("distant|remote")
_EITHER_SEX = re.compile(" or |child$|parent$|sibling$")
_COUNTING = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty thirty forty fifty"""
_RANKING = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth"""
_VALUES = (*range(1, 21), 30, 40, 50)
_NUMBERS = {word: n for words in (_COUNTING, _RANKING) for word, n in zip(words.split(), _VALUES, strict=True)}
_IN_WORDS = re.compile(r"\b(?:{0})\b(?: (?:{0})\b)?".format("|".join(_NUMBERS)))
WRONG = ("Different generations", "Different ancestors", "Different names")


def blood_kin(people: dict[int, Character], random: Random) -> Iterator[tuple[int, int]]:
    """Distinct pairs who share an ancestor, or of whom one descends from the other."""
    lines, seen = lines_up(people), set[tuple[int, int]]()
    ids = sorted(people)
    while True:
        one, other = random.sample(ids, 2)
        if (one, other) not in seen and not lines[one].keys().isdisjoint(lines[other]):
            seen.add((one, other))
            yield one, other


def ask_gramps(python: str, file: Path, pairs: list[tuple[int, int]], home: str) -> list[dict[str, Any]]:
    command = [python, "-P", str(Path(__file__).with_name("gramps_answers.py")), str(file)]
    environment = {"PATH": os.environ.get("PATH", ""), "HOME": home, "GRAMPSHOME": home, "LANG": "C.UTF-8"}
    printed = subprocess.run(
        command, input=json.dumps(pairs), stdout=subprocess.PIPE, text=True, env=environment, check=True
    )
    answers: list[dict[str, Any]] = json.loads(printed.stdout.splitlines()[-1])
    return answers


def _plainly(name: str) -> str:
    """One spelling for both programs. Gramps' "second great granduncle" is our "great-great-great-uncle"."""
    name = re.sub(r" \((up|down)\)", "", name).replace("-", " ")
    name = name.replace("fourtieth", "fortieth").replace("forth", "fourth")  # Gramps misspells these
    name = re.sub(r"\bgrand(?=uncle|aunt|nephew|niece)", "great ", name)
    name = _IN_WORDS.sub(lambda found: str(sum(_NUMBERS[word] for word in found[0].split())), name)
    name = re.sub(r"(\d)(st|nd|rd|th)\b", r"\1", name)
    return re.sub(r"(\d+) great ", lambda found: "great " * int(found[1]), name)


def verdict(ours: list[Relationship], theirs: list[dict[str, Any]], numbers: dict[int, int]) -> str:
    """Both programs' nearest relationships must be the same set. Only the wording may then differ."""
    blood = [each for each in ours if each.kind == "blood"]
    nearest = [each for each in blood if _steps(each) == _steps(blood[0])]
    own = {(each.up, each.down, numbers[id]): each.name for each in nearest for id in each.ancestors}
    gramps = {(each["up"], each["down"], each["ancestor"]): each["name"] for each in theirs}
    if {key[:2] for key in own} != {key[:2] for key in gramps}:
        return WRONG[0]
    if own.keys() != gramps.keys():
        return WRONG[1]
    differing = [
        (_plainly(own[key]), _plainly(gramps[key])) for key in own if _plainly(own[key]) != _plainly(gramps[key])
    ]
    if not differing:
        return AGREE
    if all(name.removeprefix("half ") == other for name, other in differing):
        return "The same, but Regnal says “half” where Gramps does not"
    if all(_DISTANT.search(other) or name.removeprefix("half ") == other for name, other in differing):
        return "The same, but Gramps has no word for kin so distant"
    if all(_EITHER_SEX.search(name) for name, _ in differing):
        return "The same, but each has its own word for someone whose sex is unknown"
    return WRONG[2]


def _steps(relationship: Relationship) -> int:
    return (relationship.up or 0) + (relationship.down or 0)


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.against_gramps", description=__doc__)
    parser.add_argument("python", help="a Python program that can import gramps")
    parser.add_argument("--file", type=Path, default=ROYAL92, help="a GEDCOM file whose ids are like I7")
    parser.add_argument("--pairs", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=1)
    asked, verdicts = parser.parse_args(), Counter[str]()
    if not asked.file.exists():
        parser.error(f"There is no file {asked.file}. Give one with --file.")
    with tempfile.TemporaryDirectory(prefix="regnal-") as home:
        apart = {"home": home, "draw_marks": f"{home}/draws", "database_url": None, "redis_url": None}
        with closing(build_application(Settings.model_validate(apart))) as application:
            people = import_royals(application, asked.file)
            numbers = {id: int((person.ref or "").lstrip("I")) for id, person in people.items()}
            pairs = list(islice(blood_kin(people, Random(asked.seed)), asked.pairs))
            answers = ask_gramps(asked.python, asked.file, [(numbers[a], numbers[b]) for a, b in pairs], home)
            for (one, other), answer in zip(pairs, answers, strict=True):
                ours = application.listed(CAMPAIGN, "relationship", {"character": one, "other": other})
                verdicts[found := verdict(ours, answer["nearest"], numbers)] += 1
                if found in WRONG or verdicts[found] == 1:
                    named = [(each.name, each.up, each.down) for each in ours[:3]]
                    print(f"{found}: I{numbers[one]}, I{numbers[other]}", named, answer["nearest"][:3], sep="\n  ")
    print(*(f"{count:>6,}  {found}" for found, count in verdicts.most_common()), sep="\n")
    return int(any(found in WRONG for found in verdicts))


if __name__ == "__main__":
    sys.exit(main())
