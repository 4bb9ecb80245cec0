"""A game's goods, assets and choices in words, for players, and what a change to them would do, for moderators."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

from domain.core.state import State
from domain.dynasty.people import Dynasty
from domain.economy.books import Books
from domain.economy.budget import budget_of
from domain.economy.estimates import Estimate, estimate
from domain.economy.module import MONEY, AssetKind, Choice, EconomyRules, Good
from domain.economy.records import Asset, Store
from domain.economy.stocks import amount_in_words, joined
from domain.formulas.odds import Work
from domain.formulas.syntax import FormulaError, Node, parse

_UNPAID = {
    "stops": "It stops working until its upkeep is paid",
    "decays": "It loses one level, or one of its count",
    "lost": "Whatever cannot be paid for is lost",
    "carries_on": "It carries on",
}
_PLACES = {"territory": "In a territory", "house": "In no territory", "route": "Between two territories"}


def _figures(found: Estimate, unit: Callable[[int], str], unknown: str) -> str:
    """Such as “6 to 18 Grain (depending on Labour)”. `unit` words a number, and `unknown` stands in for none."""
    cause = f" (depending on {found.depends_on})" if found.depends_on else ""
    if found.ends is None:
        return unknown + cause
    least, most = found.ends
    return f"{least:,} to " * (least != most) + unit(most) + cause


def amounts_in_words(rules: EconomyRules, kind: AssetKind, part: str, as_typed: bool = False) -> str:
    """One of a kind's lists of amounts, such as its upkeep. Only moderators are shown a formula `as_typed`."""

    def said(key: str, amount: int | str) -> str:
        unit = rules.words.currency or "money" if key == MONEY else rules.name_for(key)
        if as_typed and isinstance(amount, str):
            return f"({amount}) {'in money' if unit == MONEY else unit}"
        found = estimate(rules, amount, kind, signed=part == "penalty")
        return _figures(found, partial(amount_in_words, rules, key), f"some {unit}")

    return joined(said(key, amount) for key, amount in rules.keyed(getattr(kind, part)))


def terms_of(rules: EconomyRules, kind: AssetKind, as_typed: bool = False) -> dict[str, str]:
    """All that a player needs to know of a kind of asset, by heading."""

    def listed(part: str, after: str = "") -> str:
        return amounts_in_words(rules, kind, part, as_typed) + after if getattr(kind, part) else ""

    def number(formula: int | str, unit: Callable[[int], str], unknown: str) -> str:
        if as_typed and isinstance(formula, str):
            return f"{unknown} ({formula})"
        return _figures(estimate(rules, formula, kind), unit, unknown)

    period, built, older = f" a {rules.period(kind.every)}", not kind.automatic, rules.asset_named(kind.replaces)
    unpaid = _UNPAID[kind.unpaid if built else "carries_on"] + (f", with {listed('penalty')}" if kind.penalty else "")
    everyone = rules.words.reword("Every house has it" if kind.on == "house" else "Every territory has it")
    adds = (f"{amount:+,} to {name.replace('_', ' ')}" for name, amount in kind.adds.items())
    orders = "" if kind.per_month is None else "At most " + number(kind.per_month, "{:,}".format, "a number")
    terms = {
        "Stands": _PLACES[kind.on] if built else everyone,
        "Costs": listed("cost", " a level" if kind.measure == "level" else ""),
        "Takes": number(kind.months, rules.duration, f"Some {rules.period()}s") if kind.months else "",
        "Needs": joined(sorted(kind.needs)) if kind.needs else "",
        "Yields": listed("yields", period),
        "Pays the other end": listed("yields_there", period),
        "Upkeep": listed("upkeep", period),
        "If unpaid": unpaid if kind.upkeep else "",
        "Adds": joined(adds) if kind.adds else "",
        "Counts for": ", ".join(f"{name} {number:,}" for name, number in kind.numbers.items()),
        "Brings": listed("brings"),
        "Replaces": older.name if older else "",
        "At most": ("" if kind.measure == "count" else "Level ") + f"{kind.most:,} {kind.counted}" if kind.most else "",
        "Orders": orders and f"{orders} a {rules.period()}",
        "Belongs": "To its builder, whoever holds the land" if kind.follows == "owner" and kind.on != "house" else "",
        "Comes from": "A moderator or a table" if built and not kind.players_build else "",
    }
    return {heading: text for heading, text in terms.items() if text}


def good_in_words(rules: EconomyRules, good: Good, as_typed: bool = False) -> str:
    nature = {
        "keeps": "It keeps.",
        "lapses": f"What is not used is lost as each {rules.period(good.every)} begins.",
        "meter": "It is a meter, and cannot be given or traded.",
    }
    if good.cap is None:
        return nature[good.kind]
    found = estimate(rules, good.cap)
    cap = f"depends on {found.depends_on}" if found.depends_on else "is " + _figures(found, "{:,}".format, "fixed")
    cap = f"is {good.cap}" if as_typed else cap
    return f"{nature[good.kind]} {rules.words.reword('The most that a house can store')} {cap}."


def choice_in_words(choice: Choice) -> str:
    return f"One of: {', '.join(choice.options)}." + ("" if choice.players_choose else " Moderators set it.")


def _payback(kind: AssetKind, rules: EconomyRules) -> str:
    money = [dict(rules.keyed(part)).get(MONEY, 0) for part in (kind.cost, kind.yields, kind.upkeep)]
    cost, gross, upkeep = money
    if not (isinstance(cost, int) and isinstance(gross, int) and isinstance(upkeep, int) and cost and gross > upkeep):
        return ""
    periods = -(-cost // (gross - upkeep))
    return f" It earns back its cost in money in {periods:,} {rules.period(kind.every)}{'s' * (periods > 1)}."


def _set_aside(state: State, old: EconomyRules, new: EconomyRules) -> Iterator[str]:
    back = "They stay on record, and count again if it is put back."
    for kind in old.assets:
        if new.places_of_assets.get(kind.key) != kind.on and (held := len(state[Asset].where("kind", kind.key))):
            yield f"{kind.name} no longer counts in the {held:,} place{'s' * (held > 1)} where it stands. {back}"
    for good in old.goods:
        held = sum(store.goods.get(good.key, 0) for store in state[Store])
        if held and good.key not in (kept.key for kept in new.goods):
            yield f"The {held:,} {good.name} in store no longer count. {back}"


def _names_in(node: Node) -> Iterator[str]:
    yield node.key if node.kind == "name" else ""
    for part in node.parts:
        yield from _names_in(part)


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(part)
    elif isinstance(value, str):
        yield value


def _unreadable_fields(books: Books) -> Iterator[str]:
    """A file cannot know the campaign's own fields, so a misspelt one is only found here."""
    declared: tuple[Any, ...] = (
        *books.rules.goods,
        *books.rules.assets,
        *books.formulas.formulas,
        *books.formulas.lookups,
    )
    wanted = set[str]()
    for text in (text for each in declared for text in _texts_in(asdict(each)) if "field." in text.casefold()):
        try:
            wanted.update(name.rpartition("field.")[2] for name in _names_in(parse(text)) if "field." in name)
        except FormulaError:  # a description, and no formula
            continue
    for key in sorted(wanted - {key for on, key in books.fields if on != "character"}):
        yield (
            f"field.{key} counts as 0 for now. Formulas read a field of territories or houses only if everyone can "
            "see it and players cannot set it."
        )


def _budgets_changed(state: State, old: Books, new: Books) -> Iterator[str]:
    """The first month of a year has everything due. One house stands as the example."""
    work, changed = Work(), []
    for house in (each for each in state[Dynasty] if old.head_of(each.id)):
        lines = [budget_of(books, house.id, 1, work) for books in (old, new)]
        before, after = (sum(line.least or 0 for line in each if line.key == MONEY) for each in lines)
        if before != after:
            changed.append((abs(after - before), house.name, before, after))
    if changed:
        (_, name, before, after), words = max(changed), new.rules.words
        houses = words.reword("1 house" if len(changed) == 1 else f"{len(changed):,} houses")
        yield (
            f"The money gained or paid as a year begins changes for {houses}. The largest change is for {name}, "
            f"from {words.money(before)} to {words.money(after)}."
        )


def effects_on_the_economy(state: State, rules: EconomyRules) -> Iterator[str]:
    """For the preview of a change of game."""
    old, new = Books(state), Books(state, rules)
    if not rules.economy and (rules.goods or rules.assets):
        yield "The goods and assets do nothing, because the module economy is off."
    parts = ("economy", "goods", "assets", "choices", "formulas", "lookups")
    if not rules.economy or all(getattr(old.rules, part) == getattr(rules, part) for part in parts):
        return
    yield from (
        f"{good.name}: {good_in_words(rules, good, as_typed=True)}"
        for good in rules.goods
        if good not in old.rules.goods
    )
    for kind in (kind for kind in rules.assets if kind not in old.rules.assets):
        terms = ". ".join(f"{heading}: {text}" for heading, text in terms_of(rules, kind, as_typed=True).items())
        yield f"{kind.name}. {terms}.{_payback(kind, rules)}"
    yield from (f"{each.name}. {choice_in_words(each)}" for each in rules.choices if each not in old.rules.choices)
    yield from _set_aside(state, old.rules, rules)
    yield from _unreadable_fields(new)
    yield from _budgets_changed(state, old, new)
