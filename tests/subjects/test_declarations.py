"""What the subjects declare in the domain, and the look-ups that are built from it."""

import inspect
import pkgutil
from collections import Counter
from dataclasses import fields
from importlib import import_module

import pytest

import domain
from domain.campaign.game import AllRollSkills, HouseRules
from domain.core.actions import ACTIONS, RETIRED, Action, action
from domain.core.facts import FACTS
from domain.core.lookups import Lookup, all_subjects, subject_of
from domain.core.records import RECORDS
from projections.reading.listings import _each_listing

NAMES = ("OFFERED_AS", "RETIRED_AS", "TYPE", "KIND")


def test_every_action_fact_and_record_is_declared_by_the_subject_whose_folder_it_is_in():
    folders = {}
    for found in pkgutil.walk_packages(domain.__path__, "domain."):
        file = import_module(found.name)
        for _, kind in inspect.getmembers(file, inspect.isclass):
            if inspect.getmodule(kind) is file and any(name in vars(kind) for name in NAMES):
                folders[kind] = found.name.split(".")[1]

    declared = [kind for lookup in (ACTIONS, RETIRED, FACTS, RECORDS) for kind in lookup.values()]
    assert {kind: subject_of(kind) for kind in declared} == folders, "List its file in `files`, in its subject.py."


def test_no_two_lists_have_one_name():
    names = Counter(listing.name for listing in _each_listing())
    assert [name for name in names if names[name] > 1] == [], "A record with its own list needs no `listed_as`."


def test_an_action_that_no_subject_declares_says_where_to_list_it():
    @action("forgotten", "player")
    class Forgotten(Action):
        pass

    assert "forgotten" not in ACTIONS
    with pytest.raises(LookupError, match=r"No subject declares Forgotten. Add its file to `files`"):
        Forgotten.subject()


def test_two_subjects_cannot_declare_one_name():
    with pytest.raises(ValueError, match="More than one subject declares"):
        list(Lookup(lambda subject: {"feast": subject}))


def test_the_modules_that_subjects_name_are_those_of_the_house_rules():
    named = {subject.module.name for subject in all_subjects().values() if subject.module}
    assert named == {module.name for module in HouseRules.MODULES} - {"years"}


def test_rules_and_the_skills_of_rolls_keep_the_order_in_which_logs_store_them():
    switches = "years dynasty lifecycle realm titles ties intrigue duels checks world violet_flower geography war"
    rules = [*switches.split(), "tourneys", "named_tables"]
    rolls = ["old_age", "plague", "assassination", "duel", "tourney", "march", "injury"]

    assert [each.name for each in fields(HouseRules) if each.name in rules] == rules
    assert [each.name for each in fields(AllRollSkills) if each.name in rolls] == rolls
