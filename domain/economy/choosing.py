"""Standing choices, such as a territory's level of tax. They do nothing by themselves, and formulas read them."""

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import DynastyId, TerritoryId
from domain.core.limits import yearly
from domain.core.refusals import Forbidden, Refused, require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_authority
from domain.dynasty.people import house
from domain.dynasty.skillset import key_of
from domain.economy.books import Books
from domain.economy.module import Choice, EconomyRules
from domain.economy.naming import ChoiceName, OptionName, choice_called, has_any, house_acting, require_steward
from domain.economy.records import HouseChoices, Site, TerritoryChoices
from domain.realm.territories import Territory, land


@fact("option_chosen")
class OptionChosen(Fact, frozen=True):
    choice: str
    called: str
    option: str
    # It has one of these two.
    dynasty: int | None = None
    territory: int | None = None

    def apply(self, state: State) -> None:
        kind = HouseChoices if self.dynasty else TerritoryChoices
        table, id = state.tables[kind.KIND], self.dynasty or self.territory or 0
        table.put(kind(id, (table[id].options if id in table else {}) | {self.choice: key_of(self.option)}))

    def tell(self) -> Telling:
        where = (" for ", house(self.dynasty)) if self.dynasty else (" in ", land(self.territory or 0))
        return (self.called, *where, f" is now {self.option}.")


def chosen(choice: Choice, site: Site, option: str) -> OptionChosen:
    whose = (site.dynasty, None) if choice.on == "house" else (None, site.territory)
    return OptionChosen(choice.key, choice.name, option, *whose)


def option_called(choice: Choice, name: str, field: str = "option") -> str:
    if option := choice.option_named(name):
        return option
    raise Refused("unknown_option", f"{choice.name} is one of: {', '.join(choice.options)}.", field)


@action("set_choice", "player", label="Make a standing choice")
class SetChoice(Action):
    """Change one of the game's standing choices, such as a territory's level of tax. It holds until it is changed."""

    LIMITS = (yearly(1_000, "standing choices", "set_choice"),)
    SLASH_COMMAND = "set-choice"
    PHRASE = "Set {choice}[ in {territory}][ of {dynasty}] to {option}"

    choice: ChoiceName
    """The name of one of the game's standing choices."""
    option: OptionName
    """What it is set to from now on."""
    territory: TerritoryId | None = None
    """For a choice that each territory has."""
    dynasty: DynastyId | None = None
    """For a choice that each house has. Leave it empty if you have only one."""

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return has_any(cls, rules, "choices")

    def _site(self, state: State, actor: Actor, choice: Choice) -> Site:
        if choice.on == "house":
            require(not self.territory, "wrong_place", f"{choice.name} is not chosen for a territory.", "territory")
            return Site(house_acting(state, actor, self.dynasty))
        require(self.territory, "wrong_place", f"Say which territory {choice.name} is for.", "territory")
        return Site(None, self.territory)

    def check(self, state: State, actor: Actor) -> None:
        books = Books(state)
        choice = choice_called(books.rules, self.choice)
        site = self._site(state, actor, choice)
        if not actor.moderates:
            self._check_player_may(state, actor, choice, site)
        option = option_called(choice, self.option)
        require(books.chosen(choice, site) != option, "no_change", f"{choice.name} is {option} already.", "option")

    def _check_player_may(self, state: State, actor: Actor, choice: Choice, site: Site) -> None:
        if site.dynasty:
            require_steward(state, actor, site.dynasty)
        elif holder := state[Territory][site.territory or 0].holder:
            require_authority(state, actor, holder, "territory")
        else:
            raise Forbidden("not_yours", "Nobody holds that territory, so only a moderator can choose.", "territory")
        if not choice.players_choose:
            raise Forbidden("role", f"Only a moderator may change {choice.name}.", "choice")

    def decide(self, scene: Scene) -> None:
        choice = choice_called(EconomyRules.of(scene.state), self.choice)
        site = self._site(scene.state, self.acting(scene.actor), choice)
        scene.record(chosen(choice, site, option_called(choice, self.option)))
