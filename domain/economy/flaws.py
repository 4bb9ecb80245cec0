"""What can be wrong with a game's economy. Each flaw is named by its key in the file."""

from collections.abc import Iterator
from dataclasses import fields

from domain.core.purposes import PURPOSES
from domain.core.refusals import Problem
from domain.core.rules import Rules
from domain.dynasty.module import FamilyRules
from domain.dynasty.skillset import key_of
from domain.economy.bonuses import TO_A_TERRITORY
from domain.economy.module import MONEY, MOST_DECLARED, Amounts, AssetKind, Declared, EconomyRules, Needs
from domain.economy.scope import RESERVED, vocabulary
from domain.formulas.checking import Vocabulary, cost_of, formula_flaws
from domain.formulas.rules import FormulaRules

# The most that a month's formulas may take: for each asset in a territory, and for all that a house has once.
MAX_STEPS_FOR_A_PLACE, MAX_DICE_FOR_A_PLACE = 5_000, 100
MAX_STEPS_FOR_A_HOUSE, MAX_DICE_FOR_A_HOUSE = 50_000, 500
# Each new level's cost is worked out apart, so this is multiplied by as many as 100.
MAX_STEPS_TO_BUILD = 10_000
_MONTHLY = ("yields", "yields_there", "upkeep", "penalty")
_ONLY_IF_BUILT = ("cost", "months", "needs", "per_month", "most", "adds", "numbers", "group", "replaces", "brings")


def _formulas(rules: Rules) -> FormulaRules:
    assert isinstance(rules, FormulaRules)
    return rules


def amount_flaws(
    rules: Rules, amounts: Amounts, names: Vocabulary, where: str, assets: bool = False
) -> Iterator[Problem]:
    """For money and goods, and with `assets` for those too."""
    assert isinstance(rules, EconomyRules)
    known = [MONEY, *(each.name for each in (*rules.goods, *(rules.assets if assets else ())))]
    seen = set[str | None]()
    for name, formula in amounts.items():
        key = MONEY if key_of(name) == MONEY else rules.key_for(name)
        if key is None:
            yield Problem(f"{where}.{name}", f"This game has nothing called {name}. It has: {', '.join(known)}.")
        elif not (assets or key == MONEY or rules.good_named(name)):
            message = f"{name} is an asset, and only money and goods can be given here. They are: {', '.join(known)}."
            yield Problem(f"{where}.{name}", message)
        elif key in seen:
            yield Problem(f"{where}.{name}", f"{name} is given twice, under two spellings.")
        seen.add(key)
        yield from formula_flaws(formula, _formulas(rules), names, f"{where}.{name}")


def needs_flaws(rules: Rules, needs: Needs, names: Vocabulary, where: str) -> Iterator[Problem]:
    for words, formula in needs.items():
        yield from formula_flaws(formula, _formulas(rules), names, f"{where}.{words}")


def _unfit_name(name: str, use: str | None) -> str:
    if use is None:
        return "A name has at least one letter or digit."
    return f"{name} is already {use}. Costs and formulas could not tell the two apart, so choose another name."


def _name_flaws(rules: EconomyRules) -> Iterator[Problem]:
    """Formulas use all of these names, so no two may be the same."""
    taken = dict.fromkeys(RESERVED, "a name that formulas use")
    taken |= {key_of(named.name): "a formula" for named in _formulas(rules).formulas}
    parts: dict[str, tuple[Declared, ...]] = {"goods": rules.goods, "assets": rules.assets, "choices": rules.choices}
    for part, declared in parts.items():
        for index, each in enumerate(declared):
            for field, key in {"first_called": each.key, "name": key_of(each.name)}.items():
                if field == "first_called" and key == key_of(each.name):
                    continue
                if not key:
                    yield Problem(f"{part}.{index}.{field}", _unfit_name("", None))
                elif key in taken:
                    yield Problem(f"{part}.{index}.{field}", _unfit_name(getattr(each, field), taken[key]))
                taken[key] = f"the name of one of the {part}"
    for index, kind in enumerate(rules.assets):
        own = [("group", kind.group)] * bool(kind.group) + [(f"numbers.{name}", name) for name in kind.numbers]
        for field, name in own:
            if key_of(name) in taken or not key_of(name):
                yield Problem(f"assets.{index}.{field}", _unfit_name(name, taken.get(key_of(name))))


def _names_for(rules: EconomyRules, on: str) -> dict[str, Vocabulary]:
    """The vocabulary of each key that has formulas. Only what is worked out as a month begins may roll dice."""
    monthly, ordering = (
        vocabulary(rules, "level", on=on),
        vocabulary(rules, "level", "number", on=on, dice=False),
    )
    return dict.fromkeys(_MONTHLY, monthly) | {
        "penalty": vocabulary(rules, "level", "short", on=on),
        "cost": ordering,
        "needs": ordering,
        "months": vocabulary(rules, "level", "number", "cost", on=on, dice=False),
        "per_month": vocabulary(rules, on=on, dice=False),
        "brings": vocabulary(rules, "level", on=on, dice=False),
    }


def _formula_flaws(rules: EconomyRules, kind: AssetKind, names: dict[str, Vocabulary], where: str) -> Iterator[Problem]:
    for part in (*_MONTHLY, "cost", "brings"):
        amounts = getattr(kind, part)
        yield from amount_flaws(rules, amounts, names[part], f"{where}.{part}", assets=part == "brings")
        for name in (name for name, amount in amounts.items() if isinstance(amount, int) and amount < 0):
            if part != "penalty":
                yield Problem(f"{where}.{part}.{name}", "This cannot be negative. What is paid goes under upkeep.")
    yield from needs_flaws(rules, kind.needs, names["needs"], f"{where}.needs")
    for part in ("months", "per_month"):
        if isinstance(formula := getattr(kind, part) or 0, int) and formula < 0:
            yield Problem(f"{where}.{part}", "This cannot be negative.")
        yield from formula_flaws(formula, _formulas(rules), names[part], f"{where}.{part}")


def rolls_of(rules: Rules) -> list[str]:
    """The keys of all that an asset can add to. The game's tables and contests build on this subject."""
    own = (each.name for part in ("named_tables", "contests") for each in getattr(rules, part, ()))
    assert isinstance(rules, FamilyRules)
    unskilled = sorted(name for name, purpose in PURPOSES.items() if purpose.takes_assets)
    return [*TO_A_TERRITORY, *unskilled, *(roll.name for roll in fields(rules.roll_skills)), *map(key_of, own)]


def _cannot_add_to(name: str, known: list[str]) -> str:
    purpose = PURPOSES.get(key_of(name))
    if purpose is None:
        return f"Nothing can be added to {name}. There are: {', '.join(known)}."
    if purpose.assets_under:
        return f"To add to the roll {name}, write {purpose.assets_under} here."
    if purpose.takes_modifiers:
        return f"A moderator makes the roll {name} for no house, so no house's asset can add to it. Leave this out."
    return f"The roll {name} takes no modifiers, so no asset can add to it. Leave this out."


def _asset_flaws(rules: EconomyRules, kind: AssetKind, where: str) -> Iterator[Problem]:
    for name in kind.adds:
        if key_of(name) not in (known := rolls_of(rules)):
            yield Problem(f"{where}.adds.{name}", _cannot_add_to(name, known))
        elif key_of(name) in TO_A_TERRITORY and kind.on != "territory":
            yield Problem(f"{where}.adds.{name}", f"Only an asset on a territory can add to its {name}.")
    if kind.yields_there and kind.on != "route":
        yield Problem(f"{where}.yields_there", 'Only a route has another end. Give on = "route", or leave this out.')
    older = rules.asset_named(kind.replaces)
    if kind.replaces and not (older and older.on == kind.on and older is not kind and not older.automatic):
        yield Problem(f"{where}.replaces", "Name another asset that is built in the same kind of place.")
    for name in kind.brings:
        if (other := rules.asset_named(name)) and (other.automatic or other.on not in ("house", kind.on)):
            yield Problem(f"{where}.brings.{name}", f"{other.name} could not stand where {kind.name} does.")
    if kind.automatic:
        for part in (part for part in _ONLY_IF_BUILT if getattr(kind, part)):
            yield Problem(f"{where}.{part}", "An automatic asset is never built or counted. Leave this out.")
        if kind.on == "route":
            yield Problem(f"{where}.on", "A route cannot be automatic, because someone must choose its ends.")
        if kind.unpaid in ("lost", "decays"):
            yield Problem(f"{where}.unpaid", "An automatic asset always carries on. Give it a penalty instead.")


def _work(rules: EconomyRules, kind: AssetKind, names: dict[str, Vocabulary], *parts: str) -> tuple[int, int]:
    costs = [cost_of(each, _formulas(rules), names[part]) for part in parts for each in getattr(kind, part).values()]
    return sum(cost.steps for cost in costs), sum(cost.dice for cost in costs)


def _too_much(where: str, what: str, work: tuple[int, int], steps: int, dice: int) -> Iterator[Problem]:
    if work[0] > steps:
        yield Problem(where, f"{what} could take {work[0]:,} steps, and the most is {steps:,}. Use fewer sums.")
    if work[1] > dice:
        yield Problem(where, f"{what} could roll {work[1]:,} dice, and the most is {dice:,}.")


def _all_asset_flaws(rules: EconomyRules, caps: int) -> Iterator[Problem]:
    """Automatic assets are added together, since every house or territory has them all."""
    of_a_house, of_a_territory = [(caps, 0)], [(0, 0)]
    names_by_place = {on: _names_for(rules, on) for on in {kind.on for kind in rules.assets}}
    for index, kind in enumerate(rules.assets):
        where, names = f"assets.{index}", names_by_place[kind.on]
        yield from _formula_flaws(rules, kind, names, where)
        yield from _asset_flaws(rules, kind, where)
        yield from _too_much(where, "Building it", _work(rules, kind, names, "cost", "needs"), MAX_STEPS_TO_BUILD, 0)
        work = _work(rules, kind, names, *_MONTHLY, "brings")
        if kind.on == "house" or kind.automatic:
            (of_a_house if kind.on == "house" else of_a_territory).append(work)
        else:
            yield from _too_much(where, "A month of it", work, MAX_STEPS_FOR_A_PLACE, MAX_DICE_FOR_A_PLACE)
    for what, works, most in (
        ("A month of the caps and of the assets on a house", of_a_house, (MAX_STEPS_FOR_A_HOUSE, MAX_DICE_FOR_A_HOUSE)),
        (
            "A month of the automatic assets on a territory",
            of_a_territory,
            (MAX_STEPS_FOR_A_PLACE, MAX_DICE_FOR_A_PLACE),
        ),
    ):
        yield from _too_much("assets", what, (sum(each[0] for each in works), sum(each[1] for each in works)), *most)


def _bringing_flaws(rules: EconomyRules) -> Iterator[Problem]:
    """What comes with an asset brings no assets of its own, so finishing one is a bounded piece of work."""
    for index, kind in enumerate(rules.assets):
        for name in kind.brings:
            if (other := rules.asset_named(name)) and any(map(rules.asset_named, other.brings)):
                yield Problem(
                    f"assets.{index}.brings.{name}", f"{other.name} brings assets itself. List them all here."
                )


def economy_flaws(rules: EconomyRules) -> Iterator[Problem]:
    if not (rules.goods or rules.assets or rules.choices):
        return
    if too_long := [(part, most) for part, most in MOST_DECLARED.items() if len(getattr(rules, part)) > most]:
        yield from (Problem(part, f"There may be at most {most}.") for part, most in too_long)
        return
    if unfit := list(_name_flaws(rules)):
        yield from unfit
        return  # wherever such a name is used, it would give another error that hides the real one
    names, caps = vocabulary(rules, dice=False), 0
    for index, good in enumerate(rules.goods):
        if isinstance(good.cap, int) and good.cap < 0:
            yield Problem(f"goods.{index}.cap", "This cannot be negative.")
        yield from formula_flaws(good.cap or 0, _formulas(rules), names, f"goods.{index}.cap")
        caps += cost_of(good.cap or 0, _formulas(rules), names).steps
    for index, choice in enumerate(rules.choices):
        keys = [key_of(option) for option in choice.options]
        if not all(keys) or len(set(keys)) < len(keys) or max(map(len, choice.options)) > 120:
            yield Problem(f"choices.{index}.options", "Give each option a name of its own, of at most 120 characters.")
    yield from _all_asset_flaws(rules, caps)
    yield from _bringing_flaws(rules)
