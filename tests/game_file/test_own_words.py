"""Templates and sentences must mark the money, years and words that a game may name in its own way."""

import ast
import re
from pathlib import Path

import pytest
from jinja2 import nodes

import domain
from api.web.templating import environment
from domain.core.actions import ACTIONS
from domain.core.facts import Amount, CalendarYear, Mention, Term, spelled_out
from domain.core.revising import Alteration
from domain.core.words import TERMS, Words
from ledger.database import to_json
from projections.tellings import read_telling

# The usual names of a year and of an amount. Printing one of these without its filter is nearly always a slip.
YEARS = {"year", "present", "opened", "born", "died", "founded", "began", "ended", "until", "last_year"}
AMOUNTS = {"amount", "arrears", "balance", "dowry", "owed", "price", "prize", "ransom", "treasury", "upkeep"}
AMOUNTS |= {"tax", "yearly", "yearly_yield"}
# An invitation ends at a time of day, and Violet Flower's wares cost jade.
NEITHER = {
    "economy/house.html": ["stock.amount"],
    "economy/of_house.html": ["stock.amount"],
    "economy/statement.html": ["stock.amount", "e.balance"],
    "members.html": ["each.until"],
    "violet_flower/parts.html": ["ware.price"],
}


def slips_in_template(source):
    without_tags = re.sub(r"<[^<>]*>", " ", re.sub(r"{#.*?#}|{{.*?}}|{%.*?%}", "…", source, flags=re.DOTALL))
    slips = [found[0] for found in TERMS.finditer(without_tags)]
    for printed in re.findall(r"{{ ([\w.]+)(?: \| number)? }}", re.sub(r"<[^<>]*>", " ", source)):
        if printed.rpartition(".")[2] in YEARS | AMOUNTS:
            slips.append(printed)
    return slips + list(unmarked_sentences(environment.parse(source)))


def unmarked_sentences(node):
    """A string with a capital or a space is a sentence. Any other is a key or an address."""
    if isinstance(node, nodes.Filter) and node.name == "reword":
        return
    text = node.value if isinstance(node, nodes.Const) else None
    if isinstance(text, str) and re.search("^[A-Z]| ", text) and TERMS.search(text):
        yield text
    for child in node.iter_child_nodes():
        yield from unmarked_sentences(child)


def slips_in_python(source):
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef) and node.returns)
    tellers = (function for function in functions if "Telling" in ast.unparse(function.returns))
    return [slip for function in tellers for slip in unmarked_parts(function)]


def unmarked_parts(node):
    is_term = isinstance(node, ast.Call) and ast.unparse(node.func) == "Term"
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_term or is_docstring:
        return
    if isinstance(node, ast.Constant) and " " in str(node.value) and TERMS.search(str(node.value)):
        yield node.value
    if isinstance(node, ast.FormattedValue) and ast.unparse(node.value).rpartition(".")[2] in YEARS | AMOUNTS:
        yield ast.unparse(node.value)
    for child in ast.iter_child_nodes(node):
        yield from unmarked_parts(child)


def test_every_template_marks_its_money_years_and_words():
    sources = {name: environment.loader.get_source(environment, name)[0] for name in environment.list_templates()}
    assert len(sources) > 100
    assert {name: slips for name, source in sources.items() if (slips := slips_in_template(source))} == NEITHER


def test_every_sentence_of_the_rules_marks_its_money_years_and_words():
    sources = {path: path.read_text("utf-8") for path in Path(domain.__file__).parent.rglob("*.py")}
    telling = {path: source for path, source in sources.items() if "Telling" in source}
    assert len(telling) > 50
    assert {path: slips for path, source in telling.items() if (slips := slips_in_python(source))} == {}


@pytest.mark.parametrize(
    "source", ["<p>No house</p>", "<p>{{ ware.price | number }}</p>", "{{ duel.year }}", '{{ link("Found a house") }}']
)
def test_a_slip_in_a_template_is_found(source):
    assert len(slips_in_template(source)) == 1


@pytest.mark.parametrize("part", ['" left the house."', 'f" paid {self.amount:,}."', 'f"In {self.year}."'])
def test_a_slip_in_a_sentence_is_found(part):
    assert len(slips_in_python(f"def tell(self) -> Telling: return ({part},)")) == 1


def test_only_the_typed_parts_of_a_stored_line_take_the_games_words():
    words = Words(currency="rings", era_before="BC", year_zero=False, house="order")
    hugh = Mention("character", 1)
    line = (hugh, " bought 3 house cats for ", Amount(1200), " from ", Term("a house"), " in ", CalendarYear(-43), ".")
    told = spelled_out(read_telling(to_json(line)), words)
    assert told == (hugh, " bought 3 house cats for 1,200 rings from an order in 44 BC.")


@pytest.mark.parametrize(
    ("action", "field", "was", "now", "parts"),
    [
        ("transfer", "amount", 500, 50, [Amount(500), Amount(50)]),
        ("offer_wardship", "until", None, 1210, [CalendarYear(1210)]),
        ("import_roster", "people", [{"born": 1170}], [{"born": 1171}], [CalendarYear(1170), CalendarYear(1171)]),
        ("raise_army", "size", 1000, 2000, []),
    ],
)
def test_an_amendment_knows_money_and_years_by_their_declared_types(action, field, was, now, parts):
    told = Alteration(field, was, now).tell(ACTIONS[action])
    assert [part for part in told if not isinstance(part, str)] == parts
