"""Asks Gramps how pairs of people are related. It runs in a Python that has Gramps, and imports nothing of Regnal.

Its argument is a GEDCOM file. It reads a JSON list of pairs of ids, and writes one answer for each.
"""

import json
import sys
from typing import Any

from gramps.gen.db.utils import import_as_dict
from gramps.gen.proxy import CacheProxyDb
from gramps.gen.relationship import RelationshipCalculator
from gramps.gen.user import User

# By default Gramps gives up after 15 generations.
GENERATIONS = 100


def _number(id: str) -> int:
    """Gramps pads ids with zeros, so that I7 becomes I0007."""
    return int(id.lstrip("I"))


def _answer(tree: Any, calculator: Any, one: Any, other: Any) -> dict[str, object]:
    found, _ = calculator.get_relationship_distance_new(tree, one, other, all_dist=True, all_families=True)
    nearest = [each for each in found if each[0] == found[0][0] >= 0]
    answers = []
    for _, handle, rise, _, fall, _ in nearest:
        genders = one.get_gender(), other.get_gender()
        if len(rise) == len(fall) == 1:
            name = calculator.get_sibling_relationship_string(calculator.get_sibling_type(tree, one, other), *genders)
        else:
            name = calculator.get_single_relationship_string(len(rise), len(fall), *genders, rise, fall)
        ancestor = _number(tree.get_person_from_handle(handle).gramps_id)
        answers.append({"name": name, "up": len(rise), "down": len(fall), "ancestor": ancestor})
    return {"nearest": answers}


def main() -> None:
    tree, calculator = CacheProxyDb(import_as_dict(sys.argv[1], User())), RelationshipCalculator()
    calculator.set_depth(GENERATIONS)
    people = {_number(person.gramps_id): person for person in tree.iter_people()}
    answers = [_answer(tree, calculator, people[one], people[other]) for one, other in json.load(sys.stdin)]
    print(json.dumps(answers))


if __name__ == "__main__":
    main()
