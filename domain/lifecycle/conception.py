"""Who takes a birth roll in a year: those who ask, couples with a plan, and married women whom nobody plays."""

from typing import NamedTuple

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, record_in, values_of
from domain.core.facts import Fact, fact
from domain.core.fields import CharacterId, Name
from domain.core.records import R, Record, record
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import plays, require_control, require_free, require_living
from domain.dynasty.death import deaths_in
from domain.dynasty.kinship import LiveKin, too_close_to_wed
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, Dynasty
from domain.lifecycle.module import LifeRules
from domain.lifecycle.plans import FamilyPlan, FamilyPlanEnded, Terms, house_of_children, reason_to_wait
from domain.lifecycle.unplayed import Leanings, leave_for


@record("birth_request", listed_as="birth_requests")
class BirthRequest(Record, frozen=True):
    """A request for a birth roll, once or every year. Its id is the mother's id."""

    PLURAL = "requests for birth rolls"

    standing: bool
    father: int | None
    son_name: str | None
    daughter_name: str | None
    # She asked while married, so the request applies only while she has a husband.
    wed: bool = False


@fact("birth_requested")
class BirthRequested(Fact, frozen=True):
    mother: int
    standing: bool = False
    father: int | None = None
    son_name: str | None = None
    daughter_name: str | None = None

    def apply(self, state: State) -> None:
        names, wed = (self.son_name, self.daughter_name), _has_husband(state, state[Character][self.mother])
        state[BirthRequest].put(BirthRequest(self.mother, self.standing, self.father, *names, wed))


@fact("birth_request_ended")
class BirthRequestEnded(Fact, frozen=True):
    mother: int

    def apply(self, state: State) -> None:
        state[BirthRequest].remove(self.mother)


class Expecting(NamedTuple):
    mother: Character
    father: Character | None
    marriage: Marriage | None
    request: BirthRequest | None


def bar_to_birth(rules: LifeRules, woman: Character, year: int) -> str | None:
    """Why a woman cannot take a birth roll in that year, or None if she can."""
    if woman.sex != "F":
        return "is not a woman"
    age = woman.age_in(year)
    if not woman.alive:
        return "is dead"
    if woman.barren:
        return "is barren"
    if age is None:
        return "has no birth year"
    if age < rules.majority:
        return f"will not be {rules.majority} by {rules.words.year(year)}"
    if rules.last_birth_age and age > rules.last_birth_age:
        return f"will be past {rules.last_birth_age} in {rules.words.year(year)}"
    return None


def husbands_of(state: State, woman: Character) -> list[Character]:
    return [spouse for id in woman.spouses if (spouse := state[Character][id]).sex == "M"]


def _has_husband(state: State, woman: Character) -> bool:
    return bool(husbands_of(state, woman))


def _began_alive(person: Character, year: int) -> bool:
    return person.alive or person.died == year


def _expecting(state: State, woman: Character, year: int) -> Expecting | None:
    people, request, plan = state[Character], state[BirthRequest].get(woman.id), state[FamilyPlan].get(woman.id)
    named = request.father if request else plan.husband if plan else None
    for marriage in (state[Marriage][id] for id in woman.marriages):
        husband = people[marriage.other(woman.id)]
        # Deaths end marriages only after the births are rolled, so a man who dies in this turn is still the father.
        if not marriage.ended_by and husband.sex == "M" and named in (None, husband.id):
            return Expecting(woman, husband, marriage, request)
    if request is None:
        return None
    father = people.get(named)
    # A couple's request does not run on after the father's death or a divorce.
    if (father and not _began_alive(father, year)) or (father is None and request.wed):
        return None
    return Expecting(woman, father, None, request)


def rolls_unasked(state: State, wife: Character) -> bool:
    house = state[Dynasty].get(wife.dynasty)
    if not wife.spouses or wife.exempt or (house and house.exempt):
        return False
    if wife.player is None:
        return LifeRules.of(state).births == "automatic"
    return leave_for(state, wife, wife.player).births


def why_not(state: State, due: Expecting, year: int, leanings: Leanings) -> str | None:
    """Why a woman takes no birth roll this year, if she takes none.

    A request is always rolled. Otherwise the couple's own plan decides, or else the matchmaker's table.
    """
    wife, husband, plan = due.mother, due.father, state[FamilyPlan].get(due.mother.id)
    by_table = wife.player is not None or LifeRules.of(state).matchmaking != "off"
    if due.request or not (husband and due.marriage) or not (plan or by_table):
        return None
    if plan and plan.lacks_consent(wife):
        return "her new player has not agreed to it"
    # The last roll must leave room for twins.
    borne = len(state[Character].where("mother", wife.id))
    if (wife.player is None or not plan) and borne + 2 > leanings.table.most_children:
        return f"she has borne {borne}"
    dynasty = house_of_children(due.marriage, husband, wife)
    terms = plan.terms if plan else Terms(leanings.table.spacing, leanings.children_wanted(dynasty))
    return reason_to_wait(state, wife, husband, dynasty, terms, year)


def what_stands(state: State, woman: Character) -> str:
    """Describes a woman's current birth request or family plan. It is empty if she has neither."""
    year, rules = state.year + 1, LifeRules.of(state)
    request, plan = state[BirthRequest].get(woman.id), state[FamilyPlan].get(woman.id)
    if bar_to_birth(rules, woman, year):
        return ""
    due = _expecting(state, woman, year)
    if request and not due:
        if request.father:
            return f"No birth roll, since {state[Character][request.father].name} is dead."
        return "No birth roll while she has no husband. The order holds if she marries again."
    if request:
        return "A birth roll every year." if request.standing else "A birth roll next turn."
    if not due or not (plan or rolls_unasked(state, woman)):
        return ""
    reason = why_not(state, due, year, Leanings(state))
    order = f"The plan is {plan.terms}." if plan else "Her births are left to the turn."
    return f"{order} No birth roll next turn: {reason}." if reason else f"{order} A birth roll next turn."


def due_to_bear(state: State, woman: Character, year: int, leanings: Leanings) -> Expecting | None:
    asked = woman.id in state[BirthRequest] or woman.id in state[FamilyPlan]
    if not (asked or rolls_unasked(state, woman)) or bar_to_birth(LifeRules.of(state), woman, year):
        return None
    due = _expecting(state, woman, year)
    return due if due and not why_not(state, due, year, leanings) else None


def expecting(state: State, year: int) -> list[Expecting]:
    people, leanings = state[Character], Leanings(state)
    wives = [person.id for person in people.where("alive", True) if person.spouses and person.sex == "F"]
    mothers = sorted({*wives, *state[BirthRequest].rows, *state[FamilyPlan].rows})
    return [due for id in mothers if (due := due_to_bear(state, people[id], year, leanings))]


def end_requests_of_the_dead(scene: Scene) -> None:
    for id, death in deaths_in(scene).items():
        if id in scene.state[BirthRequest]:
            scene.record(BirthRequestEnded(id), death)


def _husband_speaks(state: State, actor: Actor, woman: Character, father: int | None) -> bool:
    """The actor plays the husband whom a request is for."""
    husbands = husbands_of(state, woman)
    meant = [man for man in husbands if man.id == father] if father else husbands[:1]
    return any(plays(actor, man) for man in meant)


def request_of(records: VisibleRecords, kind: type[R], woman: object) -> R | None:
    """The request or plan of the woman who is named, or else of the only one of the viewer's who has any."""
    if woman:
        return record_in(records, kind, woman)
    member = records.viewer.member
    women = ((each, records.get(Character, each.id)) for each in records.all(kind))
    found = [each for each, person in women if member and person and person.alive and person.player == member]
    return found[0] if len(found) == 1 else None


def _current_request(records: VisibleRecords, given: Input) -> Input:
    request = request_of(records, BirthRequest, given.get("mother"))
    if request is None:
        return {}
    return {"mother": request.id} | values_of(request, "standing", "father", "son_name", "daughter_name")


@action("request_birth", "player", label="Ask for a birth roll")
class RequestBirth(Action):
    """Ask for a birth roll in the next turn, or in every turn. A birth roll can kill the mother.

    A woman rolls at most once a year. If her first die goes badly, more dice decide what goes wrong. The page Rules and
    odds gives the chances. Barrenness is permanent, and a child's defect changes no roll.

    A newborn gets the name that you gave in the request. Otherwise it gets one from your house's list of children's
    names, a dead grandparent's name, or one from the campaign's list.

    A wife's request is not rolled if she is widowed or divorced before the turn. A man who dies in the turn of the
    birth is still the father. A standing request replaces the couple's plan, and a request for one year is rolled
    whatever their plan says. If nobody plays the wife, her husband's player may ask for her.
    """

    AFFECTS = ("right",)
    EDITS = Edits(_current_request)
    SLASH_COMMAND = "births"
    LABELS = {"son_name": "Name for a son", "daughter_name": "Name for a daughter", "standing": "Every year"}
    PHRASE = "Ask for a child for {mother}[ and {father}][ in every turn{standing}]"

    mother: CharacterId
    standing: bool = False
    """Roll every year until you withdraw the order."""
    father: CharacterId | None = None
    """By default her husband. A child by anyone else is born outside marriage. Everyone can see whom you name."""
    son_name: Name | None = None
    """The child's name, if it is a boy."""
    daughter_name: Name | None = None
    """The child's name, if it is a girl."""

    def check(self, state: State, actor: Actor) -> None:
        mother = state[Character][self.mother]
        if plays(actor, mother) or not _husband_speaks(state, actor, mother, self.father):
            require_free(state, actor, self.mother, "mother")
        elif mother.player:
            message = f"Only {mother.name}'s player can put her at risk. Plan a family, and they will be asked."
            raise Forbidden("not_yours", message, "mother")
        require(mother.captor is None, "captive", f"{mother.name} is a captive and cannot act.", "mother")
        bar = bar_to_birth(LifeRules.of(state), mother, state.year + 1)
        require(not bar, "cannot_bear", f"{mother.name} {bar}.", "mother")
        message = "A standing order needs a husband or a named father. Name the father, or ask for one year only."
        require(_has_husband(state, mother) or self.father or not self.standing, "no_father", message, "standing")
        if self.father is None:
            return
        father = require_living(state, self.father, "father")
        require(father.sex == "M", "wrong_sex", f"{father.name} cannot be a father. Choose a man.", "father")
        if father.id not in mother.spouses:
            require_control(state, actor, father.id, "father")
            of_age = (father.age_in(state.year) or 0) >= LifeRules.of(state).majority
            require(of_age, "under_age", f"{father.name} is not yet {LifeRules.of(state).majority}.", "father")
            require(
                not too_close_to_wed(LiveKin(state), mother, father),
                "close_kin",
                "They are close kin. Choose another father.",
                "father",
            )

    def decide(self, scene: Scene) -> None:
        scene.record(BirthRequested(self.mother, self.standing, self.father, self.son_name, self.daughter_name))
        if self.standing and self.mother in scene.state[FamilyPlan]:
            scene.record(FamilyPlanEnded(self.mother))


@action("withdraw_birth_request", "player")
class WithdrawBirthRequest(Action):
    """Withdraw a birth request or a standing order. The wife's player may, or the husband's."""

    AFFECTS = ("right",)
    SLASH_COMMAND = "no-births"
    PHRASE = "Withdraw the request for a child for {mother}"

    mother: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        mother, request = state[Character][self.mother], state[BirthRequest].get(self.mother)
        if not _husband_speaks(state, actor, mother, request.father if request else None):
            require_control(state, actor, self.mother, "mother")
        message = f"{mother.name} has no request. To stop a couple's births, plan a family of 0 children."
        require(request, "no_request", message, "mother")

    def decide(self, scene: Scene) -> None:
        scene.record(BirthRequestEnded(self.mother))
