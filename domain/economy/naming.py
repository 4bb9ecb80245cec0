"""What the economy's actions name: a good, an asset or a choice of the game, and the house that acts."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.fields import Name
from domain.core.refusals import Forbidden, Refused, require
from domain.core.remembering import remembered
from domain.core.state import State
from domain.dynasty.control import Party, player_for, require_authority, speaks_for
from domain.dynasty.people import Character, Dynasty
from domain.economy.books import Books
from domain.economy.module import AssetKind, Choice, Declared, EconomyRules, Good
from domain.economy.records import Asset

GoodName = Annotated[Name, Field(json_schema_extra={"x-names": "good_names"})]
WareName = Annotated[Name, Field(json_schema_extra={"x-names": "ware_names"})]
AssetName = Annotated[Name, Field(json_schema_extra={"x-names": "asset_names"})]
ChoiceName = Annotated[Name, Field(json_schema_extra={"x-names": "choice_names"})]
OptionName = Annotated[Name, Field(json_schema_extra={"x-names": "option_names"})]


def unknown(what: str, name: str, known: Iterable[Declared]) -> str:
    return f"This game has no {what} called {name}. It has: {', '.join(each.name for each in known) or 'none'}."


def good_called(rules: EconomyRules, name: str, field: str = "good") -> Good:
    if good := rules.good_named(name):
        return good
    raise Refused("unknown_good", unknown("good", name, rules.goods), field)


def asset_called(rules: EconomyRules, name: str, field: str = "asset") -> AssetKind:
    if kind := rules.asset_named(name):
        return kind
    raise Refused("unknown_asset", unknown("asset", name, rules.assets), field)


def choice_called(rules: EconomyRules, name: str, field: str = "choice") -> Choice:
    if choice := rules.choice_named(name):
        return choice
    raise Refused("unknown_choice", unknown("standing choice", name, rules.choices), field)


def require_not_extinct(state: State, dynasty: int, field: str) -> Dynasty:
    house = state[Dynasty][dynasty]
    require(house.seat != "extinct", "extinct", f"House {house.name} is extinct.", field)
    return house


def require_head(state: State, dynasty: int, field: str) -> Character:
    house, head = require_not_extinct(state, dynasty, field), Books(state).head_of(dynasty)
    if head is None:
        raise Refused("no_head", f"House {house.name} has nobody to lead it. Wait until its seat is filled.", field)
    return head


def require_steward(state: State, actor: Actor, dynasty: int, field: str = "dynasty") -> None:
    """Whoever acts for the land and money of a house's head also directs its goods and assets."""
    head = require_head(state, dynasty, field)
    try:
        require_authority(state, actor, head.id, field)
    except Forbidden as refusal:
        whose = (
            f"Only whoever acts for {head.name} directs the goods and assets of House {state[Dynasty][dynasty].name}."
        )
        raise Forbidden(refusal.code, f"{whose} {refusal}", field) from None


@remembered(Character, Dynasty)
def _houses_by_steward(state: State) -> dict[int | None, list[int]]:
    """The houses that have a living head, by the member who acts for that head's land and money."""
    books, houses = Books(state), defaultdict[int | None, list[int]](list)
    for house in state[Dynasty]:
        if head := books.head_of(house.id):
            houses[player_for(state, Party(head.id, "estate"))].append(house.id)
    return dict(houses)


def _houses_of(state: State, actor: Actor) -> list[int]:
    return _houses_by_steward(state).get(actor.member, []) if actor.member and not actor.moderates else []


def assets_directed(state: State, actor: Actor, dynasty: int | None) -> list[Asset]:
    """Those of the house that is named, or else of all that the actor acts for. Anyone else is refused."""
    houses = _houses_of(state, actor)
    if dynasty or not (houses or actor.moderates):
        require_steward(state, actor, named := house_acting(state, actor, dynasty))
        houses = [named]
    return [asset for house in houses for asset in state[Asset].where("owner", house)] if houses else list(state[Asset])


def steward_of(state: State, dynasty: int) -> Party:
    return Party(require_head(state, dynasty, "dynasty").id, "estate")


def house_acting(state: State, actor: Actor, given: int | None, territory: int | None = None) -> int:
    """The house that is named, or else the one that holds the territory if the actor directs it, or their only one."""
    if given:
        return given
    books = Books(state)
    head = books.head_of(holder := books.house_holding(territory))
    if holder and head and speaks_for(state, actor, Party(head.id, "estate")):
        return holder
    own = _houses_of(state, actor)
    reword = state.rules.words.reword
    if not (own or actor.moderates):
        raise Forbidden("not_yours", reword("You do not act for the head of any house."), "dynasty")
    require(len(own) == 1, "which_house", reword("Say which house this is for."), "dynasty")
    return own[0]


def has_any(action: type[Action], rules: object, part: str) -> bool:
    """An action is offered only in a game that declares something for it to name."""
    return isinstance(rules, EconomyRules) and action.subject() not in rules.subjects_off and bool(getattr(rules, part))
