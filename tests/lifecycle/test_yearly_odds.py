"""The exact figures for ageing, birth and childhood, from every fall of the dice through the real turn."""

from fractions import Fraction as F

import pytest

from domain.dynasty.people import Character
from domain.lifecycle.forecast import forecast
from tests.support.game import Game


def chance_of_death(age, survival=0, **rules):
    game = Game(matchmaking="off", **rules)
    id = game.person("Batu", age=age - 1, skills={"survival": survival})
    chance = game.odds("advance", lambda state, _: state[Character][id].alive, from_year=1200).get(False, 0)
    assert chance == sum(F(risk.death) for risk in forecast(game.state)), "the forecast disagrees with the dice"
    return chance


@pytest.mark.parametrize(
    ("survival", "twentieths"),
    [
        (0, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 20, 20]),
        (2, [0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 20]),
        (5, [0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]),
    ],
)
def test_the_yearly_chance_of_death_from_38_to_83(survival, twentieths):
    assert [chance_of_death(age, survival) * 20 for age in range(38, 84)] == [n for n in twentieths for _ in "ab"]


@pytest.mark.parametrize(
    ("survival", "mean", "median", "oldest", "past_50", "past_60"),
    [
        (0, 46.129642359, 46, 78, 0.133097722, 0.000482254),
        (2, 48.129642359, 48, 80, 0.253519470, 0.002143351),
        (5, 50.129642359, 50, 82, 0.422532450, 0.007794003),
        (10, 56.129642359, 56, 88, 0.950000000, 0.133097722),
    ],
)
def test_the_age_at_the_fatal_roll(survival, mean, median, oldest, past_50, past_60):
    alive = {39: F(1)}
    while alive[max(alive)]:
        alive[max(alive) + 1] = alive[max(alive)] * (1 - chance_of_death(max(alive) + 1, survival))
    ages = range(40, max(alive) + 1)
    assert round(float(sum(age * (alive[age - 1] - alive[age]) for age in ages)), 9) == mean
    assert (next(age for age in ages if alive[age] <= F(1, 2)), max(alive)) == (median, oldest)
    assert (round(float(alive[50]), 9), round(float(alive[60]), 9)) == (past_50, past_60)


def birth_odds(survival, **rules):
    """Keyed by whether the child lives, the mother lives, she is barren, and the child has a defect."""
    game = Game(**rules)
    mother = game.person("Alan", "F", 20, spouse=game.person("Dobun"), skills={"survival": survival})

    def outcome(state, _):
        woman, child = state[Character][mother], state[Character][mother + 1]
        return child.alive, woman.alive, woman.barren, child.defect

    return game.odds("advance", outcome, from_year=1200)


OUTCOMES = [
    (True, True, False, False),
    (False, True, False, False),
    (False, False, False, False),
    (True, False, False, False),
    (False, True, True, False),
    (True, False, False, True),
    (True, True, True, True),
]


@pytest.mark.parametrize(
    ("survival", "rule", "chances"),
    [
        (0, "per_point", "7/10 3/25 3/40 3/40 3/250 21/2000 3/400"),
        (3, "per_point", "17/20 3/50 3/80 3/80 3/500 21/4000 3/800"),
        (3, "per_two", "3/4 1/10 1/16 1/16 1/100 7/800 1/160"),
    ],
)
def test_the_odds_of_a_birth(survival, rule, chances):
    assert birth_odds(survival, birth_survival=rule) == dict(zip(OUTCOMES, map(F, chances.split()), strict=True))


def test_survival_six_makes_childbirth_safe():
    assert birth_odds(6) == {OUTCOMES[0]: 1}


@pytest.mark.parametrize(("survival", "grown"), [(0, F(3896009, 8000000)), (3, F(8809009, 16000000))])
def test_the_chance_that_a_birth_roll_ends_in_an_adult(survival, grown):
    alive, deaths = F(1), {}
    for age in range(1, 20):
        if chance := chance_of_death(age, survival):
            deaths[age], alive = alive * chance, alive * (1 - chance)
    assert deaths == {5: F(3, 20), 10: F(51, 400), 15: F(867, 8000)}
    assert alive == F(4913, 8000)
    assert alive * sum(chance for outcome, chance in birth_odds(survival).items() if outcome[0]) == grown
