"""Swearing fealty, renouncing it, and being released from it."""

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.fields import DynastyId
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_authority, require_house
from domain.dynasty.people import Character, Dynasty
from domain.realm.grants import Share
from domain.titles.conferring import require_title
from domain.titles.fealty import Fealty, FealtySworn, end_fealty, houses_above, liege_lord, oaths_in_force
from domain.titles.titles import Title, TitleId


def require_liege(state: State, sworn: Dynasty, title: int | None, liege: int | None, field: str) -> None:
    """Checks the liege of an oath.

    A house may swear to a title that it holds, but the oath is suspended until another house has it.
    """
    if title:
        holder = state[Character].get(require_title(state, title, field).holder)
        above = holder.dynasty if holder and holder.dynasty != sworn.id else None
    else:
        lord = state[Dynasty][liege or 0]
        require(lord.seat != "extinct", "extinct", f"House {lord.name} is extinct.", field)
        above = lord.id
    # Only a house that could be someone's liege can make a loop, so the search is skipped for most houses.
    lordly = state[Fealty].where("liege", sworn.id) or any(
        state[Title].where("holder", person.id) for person in state[Character].where("living_in", sworn.id)
    )
    looped = above == sworn.id or (lordly and sworn.id in houses_above(state, oaths_in_force(state), above))
    require(not looped, "loop", f"House {sworn.name} cannot swear to itself, or to its own vassal.", field)


def _require_oath(state: State, id: int) -> Fealty:
    require(id in state[Fealty], "not_sworn", f"House {state[Dynasty][id].name} is sworn to no one.", "dynasty")
    return state[Fealty][id]


@action("swear_fealty", "player")
class SwearFealty(Action):
    """Swear your house to a title, whoever holds it, or to another house. Swear again to change the terms.

    Swearing to another liege renounces the old oath. Tribute is paid after tax and before dues, from the lowest vassals
    up, and is rounded down. An oath is suspended while either house is extinct.

    For example, with a share of 15%, a member who keeps 1,000 in tax pays 150. Nothing is owed while the liege's place
    is vacant. You cannot swear to your own vassal, and an oath is suspended while you hold the title that you are sworn
    to. An oath puts no land at risk in a war.
    """

    AFFECTS = ("gift", "right")
    EDITS = edits("dynasty", Fealty, "liege", "share", "command", values=lambda oath: {"title": oath.title_id})
    PHRASE = "Swear {dynasty}[ to {title}][ to {liege}], with a share of {share}% for the liege"

    dynasty: DynastyId
    """The house that swears."""
    title: TitleId | None = None
    """The title that it swears to. Give a title or a liege, not both."""
    liege: DynastyId | None = None
    """A house, if the oath is not to a title."""
    share: Share = 10
    """The liege's part, in percent, of the tax that your house keeps and the tribute that it takes."""
    command: bool = True
    """Whether the liege may call on your warriors."""

    def check(self, state: State, actor: Actor) -> None:
        sworn, old = require_house(state, actor, self.dynasty, "dynasty"), state[Fealty].get(self.dynasty)
        require(sworn.seat != "extinct", "extinct", f"House {sworn.name} is extinct.", "dynasty")
        require(bool(self.title) != bool(self.liege), "one_liege", "Name either a title or a house.", "title")
        require_liege(state, sworn, self.title, self.liege, "title" if self.title else "liege")
        terms = (self.title, self.liege, self.share, self.command)
        same = old and (old.title_id, old.liege, old.share, old.command) == terms
        require(not same, "no_change", "Those are its terms already.")

    def decide(self, scene: Scene) -> None:
        old = scene.state[Fealty].get(self.dynasty)
        if old and (old.title_id, old.liege) != (self.title, self.liege):
            end_fealty(scene, old, "renounced" if old.id in oaths_in_force(scene.state) else "lapsed")
        scene.record(FealtySworn(self.dynasty, self.title, self.liege, self.share, self.command))


@action("renounce_fealty", "player")
class RenounceFealty(Action):
    """Break your house's oath, for all to see."""

    AFFECTS = ("right",)
    PHRASE = "Have {dynasty} break its oath"

    dynasty: DynastyId

    def check(self, state: State, actor: Actor) -> None:
        require_house(state, actor, self.dynasty, "dynasty")
        _require_oath(state, self.dynasty)

    def decide(self, scene: Scene) -> None:
        end_fealty(scene, scene.state[Fealty][self.dynasty], "renounced")


@action("release_from_fealty", "player")
class ReleaseFromFealty(Action):
    """Free a house that is sworn to yours, or to a title of yours."""

    AFFECTS = ("right",)
    PHRASE = "Release {dynasty} from its oath"

    dynasty: DynastyId
    """The house that is freed."""

    def check(self, state: State, actor: Actor) -> None:
        oath = _require_oath(state, self.dynasty)
        if oath.liege:
            require_house(state, actor, oath.liege, "dynasty")
        elif not actor.moderates:
            lord = liege_lord(state, oath)
            require(lord, "vacant", "The title is vacant, so only a moderator can do that.", "dynasty")
            require_authority(state, actor, lord or 0, "dynasty")

    def decide(self, scene: Scene) -> None:
        end_fealty(scene, scene.state[Fealty][self.dynasty], "released")
