"""Bringing a founder's children into the house, with those yet to be born."""

from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.state import State
from domain.dynasty.control import players_behind
from domain.dynasty.kinship import LiveKin
from domain.dynasty.marriage import Marriage, marriages_of
from domain.dynasty.people import Character, Dynasty, house, who


@fact("childrens_house_changed")
class ChildrensHouseChanged(Fact, frozen=True):
    marriage: int
    partners: tuple[int, int]
    dynasty: int

    def apply(self, state: State) -> None:
        state[Marriage].edit(self.marriage, childrens_dynasty=self.dynasty)

    def tell(self) -> Telling:
        one, other = map(who, self.partners)
        return ("Children born to ", one, " and ", other, " will be of ", house(self.dynasty), ".")


def following(
    state: State, founder: Character, former: int | None, actor: Actor
) -> tuple[list[Character], list[Marriage]]:
    """The living descendants who move with a founder out of the house `former`, and the marriages whose future children
    do.

    Other players' characters, heads of houses and lines that married into another house do not move.
    """
    kin, people, marriages = LiveKin(state), list[Character](), list[Marriage]()

    def unclaimed(person: Character) -> bool:
        players = set(players_behind(state, person.id))
        # Only a moderator may take people out of a house that nobody plays.
        open_to_all = state.engine < 3 or actor.moderates or person.dynasty is None
        return players == {founder.player} or (not players and open_to_all)

    waiting, seen = [founder], {founder.id}
    for parent in waiting:
        ours = (None, former, founder.dynasty) if parent is founder else (None, parent.dynasty)
        for marriage in marriages_of(state, parent):
            spouse, agreed = kin.person(marriage.other(parent.id)), marriage.childrens_dynasty
            theirs = agreed is not None and agreed == spouse.dynasty
            free = (agreed in ours and not theirs) or (parent is founder and unclaimed(spouse))
            if free and agreed != founder.dynasty and marriage not in marriages:
                marriages.append(marriage)
        for child in kin.children(parent.id):
            free = child.dynasty in ours or (parent is founder and unclaimed(child))
            stays = child.player not in (None, founder.player) and child.alive
            seated = any(each.id != founder.dynasty for each in state[Dynasty].where("head", child.id))
            if free and child.legitimate and not (stays or seated or child.id in seen):
                seen.add(child.id)
                waiting.append(child)
                people += [child] if child.alive and child.dynasty != founder.dynasty else []
    return people, marriages
