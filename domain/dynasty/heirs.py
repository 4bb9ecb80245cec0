"""Naming an heir."""

from collections.abc import Iterator

from domain.core.actions import action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import Telling
from domain.core.fields import CharacterId
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party, player_for, require_free, require_living
from domain.dynasty.people import Character, Dynasty, who
from domain.dynasty.succession import HeirDesignated


@action("designate_heir", "player", label="Name an heir")
class DesignateHeir(NeedsConsent):
    """Name who inherits from a character, ahead of the law. A head's heir must be of the house.

    An inheritance can bring lieges, wars and armies with it, so an heir whom another plays must agree.

    Without a named heir, someone who is not a head leaves their estate to their descendants. After those, it goes up
    one generation at a time, to each parent's other descendants and then to that parent. The side of their own house
    comes first. Under the law of male only, it goes only to men and through men.

    Next of kin can be in any house. If there is no heir at all, each grant returns to its liege, and the money is
    unclaimed until a moderator awards it. An heir who would have two places in one territory keeps the higher. A head
    who is deposed keeps their land and purse.
    """

    EDITS = edits("character", Character, "heir")
    SLASH_COMMAND = "heir"
    PHRASE = "Change the heir of {character}[ to {heir}]"

    character: CharacterId
    """The one who leaves the inheritance."""
    heir: CharacterId | None = None
    """Leave empty to let the law decide again."""

    def check(self, state: State, actor: Actor) -> None:
        character = require_free(state, actor, self.character, "character")
        message = "That choice of heir is in place already, so nothing would change."
        require(self.heir != character.heir, "no_change", message, "heir")
        if self.heir is None:
            return
        heir = require_living(state, self.heir, "heir")
        require(heir.id != character.id, "own_heir", "No one is their own heir. Choose someone else.", "heir")
        require(heir.approved, "unapproved", f"A moderator must approve {heir.name} first.", "heir")
        require(heir.legitimate, "illegitimate", f"{heir.name} must be legitimised first.", "heir")
        message = f"{heir.name} is disinherited, has abdicated or is under vows. Choose another heir."
        require(not heir.barred, "barred", message, "heir")
        for dynasty in state[Dynasty].where("head", character.id):
            message = f"{heir.name} is not of House {dynasty.name}. Adopt them first."
            require(heir.dynasty == dynasty.id, "outsider", message, "heir")

    def maker(self, state: State, actor: Actor) -> Party:
        return Party(self.character)

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        if self.heir and player_for(state, Party(self.heir)):
            yield Party(self.heir)

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        burdens = " An heir takes over the land and money of the dead, and also their lieges, wars and armies."
        return (who(self.character), " asks to name ", who(self.heir or 0), " as heir.", burdens)

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        scene.record(HeirDesignated(self.character, self.heir))


def drop_heirs_of_former_players(scene: Scene) -> None:
    """When a character changes player, cancels their named heir if another player has that heir.

    Otherwise a player who is leaving could will the estates to a friend.
    """
    state = scene.state
    for was, now in state.changed(Character) if state.engine >= 3 else ():
        if was and now and now.heir and was.heir == now.heir and was.player and was.player != now.player:
            heir = state[Character][now.heir]
            if heir.player not in (None, now.player):
                scene.record(HeirDesignated(now.id, None))
