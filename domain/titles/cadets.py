"""Cadet branches: a house that comes out of another, and takes up its titles if that one dies out."""

from collections.abc import Iterator

from domain.core.actions import action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party
from domain.dynasty.houses import FoundDynasty
from domain.dynasty.people import Character, Dynasty, house, who
from domain.titles.fealty import FealtySworn


@fact("cadet_branch_founded")
class CadetBranchFounded(Fact, frozen=True):
    dynasty: int
    parent: int
    imported: bool = False

    def apply(self, state: State) -> None:
        state[Dynasty].edit(self.dynasty, cadet_of=self.parent)

    def tell(self) -> Telling | None:
        return None if self.imported else (house(self.dynasty), " is a cadet branch of ", house(self.parent), ".")


@action("found_cadet_branch", "player", label="Found a cadet branch")
class FoundCadetBranch(NeedsConsent, FoundDynasty):
    """Found a branch of a character's house. If the elder line dies out, the titles of its seat pass to the branch.

    If the elder line is another player's, it waits for their consent.

    Any member but the head can found one. By default it is sworn to the elder line, with no share of its tax.
    """

    AFFECTS = ("offer", "right")

    sworn: bool = True
    """The branch swears fealty to the elder line, with its warriors and none of its tax."""

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        founder = state[Character][self.founder]
        require(founder.dynasty, "no_house", f"{founder.name} is of no house to branch from.", "founder")

    def maker(self, state: State, actor: Actor) -> Party:
        return Party(self.founder)

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        yield Party(self.particulars(state)[Dynasty.KIND], "house")

    def particulars(self, state: State) -> Particulars:
        return {Dynasty.KIND: state[Character][self.founder].dynasty or 0}

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        elder, oath = house(particulars[Dynasty.KIND]), "would" if self.sworn else "would not"
        told = (who(self.founder), f" asks to found a cadet branch called {self.name}, which {oath} be sworn to ")
        return (*told, elder, ". If the elder line dies out, the titles of its seat pass to the branch.")

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        people = scene.state[Character]
        parent = people[self.founder].dynasty
        self.found(scene, actor)
        branch = people[self.founder].dynasty
        assert parent and branch
        founded = scene.record(CadetBranchFounded(branch, parent))
        if self.sworn:
            scene.record(FealtySworn(branch, None, parent, 0, True), founded)
