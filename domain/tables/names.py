"""The names that formulas in tables and contests can use: a character's own, and all those of the economy."""

from collections.abc import Mapping

from domain.core.rules import Rules
from domain.core.state import State
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character
from domain.dynasty.skillset import key_of
from domain.economy.books import Books
from domain.economy.module import MONEY, Amounts, EconomyRules
from domain.economy.records import Asset, Basket, Site
from domain.economy.scope import Member, SiteScope, vocabulary
from domain.formulas.checking import Kind, Vocabulary
from domain.formulas.odds import span
from domain.formulas.rules import FormulaRules
from domain.formulas.values import Roll, Scope, Value, evaluate
from domain.realm.treasury import Treasury
from domain.tables.rollers import Roller
from domain.tables.tables import NamedTable

OF_A_CHARACTER: dict[str, Kind] = {"age": "number", "sex": ("F", "M"), "year": "number", "month": "number"}


def side_vocabulary(rules: Rules, *own: str, has_place: bool = False, dice: bool = True) -> Vocabulary:
    assert isinstance(rules, FamilyRules)
    skills = (key_of(skill.name) for skill in rules.skills)
    economy = vocabulary(rules, *skills, *own, on="territory" if has_place else "house")
    return Vocabulary({**OF_A_CHARACTER, **economy.names}, economy.groups, economy.prefixes, dice)


def with_other_side(own: Vocabulary, prefix: str, other: Vocabulary) -> Vocabulary:
    """The other side's names all start with a word and a dot, as in `target.money`."""
    return Vocabulary(
        {**own.names, **{f"{prefix}.{name}": kind for name, kind in other.names.items()}},
        {**own.groups, **{f"{prefix}.{name}": group for name, group in other.groups.items()}},
        {**own.prefixes, **{f"{prefix}.{name}": kind for name, kind in other.prefixes.items()}},
        own.dice,
    )


def vocabulary_of(rules: Rules, table: NamedTable, dice: bool) -> Vocabulary:
    own = side_vocabulary(rules, "amount", has_place="territory" in (table.rolls_for, table.target), dice=dice)
    if table.target == "none":
        return own
    return with_other_side(own, "target", side_vocabulary(rules, has_place=table.target == "territory"))


class Side:
    """What the names stand for, for one character with a house and perhaps a territory."""

    def __init__(self, books: Books, person: Character | None, site: Site, own: Mapping[str, int]) -> None:
        self.base, self.person, self.own = SiteScope(books, site), person, own
        self.others: dict[str, Side] = {}
        # In a table for a house or a territory, their field comes before a character's of the same name.
        self.personal = True

    def _field(self, key: str) -> Value:
        books, (dynasty, territory, _) = self.base.books, self.base.site
        field = books.fields.get(("character", key))
        theirs = (dynasty and ("dynasty", key) in books.fields) or (territory and ("territory", key) in books.fields)
        if not (field and self.person) or (theirs and not self.personal):
            return books.field(key, self.base.site)
        return books.value_in(field, self.person.id)

    def value(self, name: str) -> Value:
        books, person, (first, _, rest) = self.base.books, self.person, name.partition(".")
        if name in self.own:
            return self.own[name]
        if first in self.others:
            return self.others[first].value(rest)
        if first == "field":
            return self._field(rest)
        if rest or name in books.rules.goods_by_name or name in books.rules.choices_by_name:
            return self.base.value(name)
        if name in ("year", "month"):
            return books.month if name == "month" else books.records.year
        if person and name == MONEY:
            purse = books.records.get(Treasury, person.id)
            return purse.balance if purse else 0
        if person and name in ("age", "sex"):
            return (person.sex or "") if name == "sex" else (person.age_in(books.records.year) or 0)
        skill = FamilyRules.of(books).skill_named(name)
        return person.skill(skill.key) if person and skill else self.base.value(name)

    def members(self, name: str, around: Scope | None = None) -> list[Scope]:
        first, _, rest = name.partition(".")
        base, group = (self.others[first].base, rest) if first in self.others else (self.base, name)
        return [_Member(self, around or self, base, asset) for asset in base.assets(group)]


class _Member(Member):
    """A sum inside a sum can go through the assets of either side."""

    def __init__(self, side: Side, around: Scope, base: SiteScope, asset: Asset) -> None:
        super().__init__(around, base, asset)
        self._side = side

    def members(self, name: str) -> list[Scope]:
        return self._side.members(name, self)


def scope_of(state: State, table: NamedTable, roller: Roller) -> Side:
    books = Books(state)

    def side(on_target: bool) -> Side:
        whose, kind = roller.side(on_target), table.kind_for(on_target)
        made = Side(books, whose.person(state, kind), Site(whose.dynasty, whose.place), {"amount": roller.amount})
        made.personal = kind == "character"
        return made

    own = side(False)
    own.others["target"] = side(True)
    return own


def worked_out(state: State, formula: int | str, table: NamedTable, roller: Roller, roll: Roll | None = None) -> int:
    if isinstance(formula, int):
        return formula
    return evaluate(formula, FormulaRules.of(state), scope_of(state, table, roller), roll)


def amounts_for(state: State, amounts: Amounts, table: NamedTable, roller: Roller, roll: Roll | None = None) -> Basket:
    keyed = EconomyRules.of(state).keyed(amounts)
    return {key: amount for key, formula in keyed if (amount := worked_out(state, formula, table, roller, roll))}


def least_of(state: State, formula: int | str, table: NamedTable, roller: Roller) -> int:
    """With too many outcomes to tell, it is the lower of what the lowest and the highest dice give."""
    if isinstance(formula, int):
        return formula
    if known := span(formula, FormulaRules.of(state), scope_of(state, table, roller)):
        return known[0]
    return min(worked_out(state, formula, table, roller, roll) for roll in (lambda sides: 1, lambda sides: sides))
