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


def _without_detours(calculator: Any) -> dict[tuple[int, str], int]:
    """Gramps walks every path, which takes minutes for some pairs. The nearest relationship needs only the shortest.

    So its search is kept from entering a person whom it has already reached in as few steps. This depends on private
    names of Gramps 6.0. It returns the steps to each person on each side, which must be cleared for each pair.
    """
    search, reached = calculator._RelationshipCalculator__apply_filter, dict[tuple[int, str], int]()

    def shortest(tree: Any, person: Any, path: str, families: Any, found: Any, *more: Any, **named: Any) -> None:
        if len(path) < reached.get(key := (id(found), person.handle), GENERATIONS):
            reached[key] = len(path)
            calculator._RelationshipCalculator__crosslinks = True  # or it would stop at the first shared ancestor
            search(tree, person, path, families, found, *more, **named)

    calculator._RelationshipCalculator__apply_filter = shortest
    return reached


def _answer(tree: Any, calculator: Any, one: Any, other: Any) -> dict[str, object]:
    found, _ = calculator.get_relationship_distance_new(tree, one, other, all_dist=True, all_families=True)
    answers, steps = [], min(each[0] for each in found)
    for _, handle, rise, _, fall, _ in (each for each in found if each[0] == steps >= 0):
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
    people = {_number(person.gramps_id): person for person in tree.iter_people()}
    calculator.set_depth(GENERATIONS)
    reached, answers = _without_detours(calculator), []
    for one, other in json.load(sys.stdin):
        reached.clear()
        answers.append(_answer(tree, calculator, people[one], people[other]))
    print(json.dumps(answers))


if __name__ == "__main__":
    main()
