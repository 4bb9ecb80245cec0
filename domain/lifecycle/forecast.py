"""Who will roll in the next turn, and at what odds. A forecast rolls no dice, so it reveals no results."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from domain.core.dice import Modifier, total_of
from domain.core.lookups import declared
from domain.core.state import State
from domain.dynasty.people import Character
from domain.lifecycle.ageing import childhood_peril, old_age_peril
from domain.lifecycle.childbirth import chance_of, first_table, odds_from, survival_bonus
from domain.lifecycle.conception import due_to_bear, expecting
from domain.lifecycle.exemptions import exposed_to_fate
from domain.lifecycle.matchmaking import SIDES, Matchmaker, Prospect
from domain.lifecycle.module import LifeRules
from domain.lifecycle.tables import BirthTable
from domain.lifecycle.unplayed import Leanings


class Risk(Struct, frozen=True):
    """One roll of the next turn.

    Chances are exact fractions, such as `321/2000`. A birth's odds assume that the mother is alive.
    """

    character: int
    name: str
    age: int
    purpose: str
    death: str
    outcomes: dict[str, str]
    modifiers: tuple[Modifier, ...]


def mortal_risks(rules: LifeRules, person: Character, year: int) -> list[Risk]:
    perils = (childhood_peril(rules, person, year), old_age_peril(rules, person, year))
    return [
        Risk(
            person.id,
            person.name,
            peril.age,
            peril.purpose,
            str(peril.chance),
            {"dies": str(peril.chance), "survives": str(1 - peril.chance)},
            peril.modifiers,
        )
        for peril in perils
        if peril
    ]


@lru_cache(256)
def _birth_chances(tables: tuple[BirthTable, ...], first: BirthTable, bonus: int) -> tuple[str, dict[str, str]]:
    """The chance of the mother's death, and the chance of each outcome."""
    odds, outcomes = odds_from(tables, first, bonus), dict[str, Fraction]()
    for row, chance in odds.items():
        outcomes[row.outcome] = outcomes.get(row.outcome, Fraction(0)) + chance
    return str(chance_of("mother_dies", odds)), {outcome: str(chance) for outcome, chance in outcomes.items()}


def birth_risk(rules: LifeRules, mother: Character, year: int) -> Risk:
    age, modifiers = mother.age_in(year) or 0, survival_bonus(rules, mother)
    death, outcomes = _birth_chances(rules.tables.birth, first_table(rules, age), total_of(modifiers))
    return Risk(mother.id, mother.name, age, "birth", death, outcomes, modifiers)


def match_risk(prospect: Prospect) -> Risk:
    """The chance of a match as things stand now.

    It can still change, since the turn's births and deaths are rolled first.
    """
    person, chance = prospect.person, Fraction(min(prospect.chance, SIDES), SIDES)
    outcomes = {"seeks_a_match": str(chance), "stays_single": str(1 - chance)}
    return Risk(person.id, person.name, prospect.age, "match", "0", outcomes, prospect.modifiers)


def risks_to(state: State, person: Character) -> list[Risk]:
    rules, year = LifeRules.of(state), state.year + 1
    risks = mortal_risks(rules, person, year) if person in exposed_to_fate(state) else []
    risks += [risk for others in declared("other_risks") for risk in others(state) if risk.character == person.id]
    return risks + ([birth_risk(rules, person, year)] if due_to_bear(state, person, year, Leanings(state)) else [])


def forecast(state: State) -> list[Risk]:
    rules, year = LifeRules.of(state), state.year + 1
    risks = [risk for person in exposed_to_fate(state) for risk in mortal_risks(rules, person, year)]
    risks += [risk for others in declared("other_risks") for risk in others(state)]
    risks += [birth_risk(rules, due.mother, year) for due in expecting(state, year)]
    return risks + [match_risk(prospect) for prospect in Matchmaker(state, year).prospects()]
