"""A couple's plan: how far apart their children come, and when they have enough."""

from msgspec import Struct, structs

from domain.core.facts import Fact, Telling, fact
from domain.core.records import Record, Records, record
from domain.core.state import State
from domain.dynasty.control import Party
from domain.dynasty.marriage import Marriage, childrens_house
from domain.dynasty.offers import Offer, OfferEnding, Reply
from domain.dynasty.people import DEFAULT_LAW, Character, Dynasty, who


class Terms(Struct, frozen=True, omit_defaults=True):
    """The terms of a family plan. Birth rolls stop as soon as any of its limits is reached."""

    spacing: int
    children: int | None = None
    until_heir: bool = False
    until_age: int | None = None

    def __str__(self) -> str:
        if self.children == 0:
            return "no more children"
        ends = [f"{self.children} {'is' if self.children == 1 else 'are'} living"] if self.children else []
        if self.until_heir:
            ends.append("they have an heir")
        ends += [f"she is past {self.until_age}"] if self.until_age else []
        apart = "a child every year" if self.spacing == 1 else f"children {self.spacing} years apart"
        return f"{apart}, until {' or '.join(ends)}"


@record("family_plan", listed_as="family_plans")
class FamilyPlan(Record, frozen=True):
    """A couple's plan for children. Its id is the wife's id."""

    husband: int
    terms: Terms
    # The wife's player when it was made.
    consent: int | None

    def lacks_consent(self, wife: Character) -> bool:
        """Whether the wife has a new player, who has not agreed to the risk of childbirth."""
        return wife.player not in (None, self.consent) and self.terms.children != 0


@record("proposed_plan", listed_as="proposed_plans")
class ProposedPlan(Offer, frozen=True):
    """A plan that waits for the wife's player to agree. Its id is the wife's id."""

    GRAVE = True

    husband: int
    terms: Terms

    @property
    def maker(self) -> Party:
        return Party(self.husband)

    @property
    def asked(self) -> Party:
        return Party(self.id)

    def in_words(self, records: Records) -> Telling:
        return (who(self.husband), " and ", who(self.id), f" would plan on {self.terms}. A birth roll can kill her.")

    def accepting(self) -> Reply:
        """The wife's player accepts by making the same plan, so the terms cannot be changed without their knowledge."""
        return Reply("plan_family", {"wife": self.id, "husband": self.husband, **structs.asdict(self.terms)})

    def declining(self, party: Party) -> Reply:
        return Reply("decline_family_plan", {"wife": self.id})

    def closed(self, how: OfferEnding) -> Fact:
        return PlanDropped(self.id, self.husband, declined=how != "lapsed")


@fact("family_planned")
class FamilyPlanned(Fact, frozen=True):
    wife: int
    husband: int
    terms: Terms
    consent: int | None = None

    def apply(self, state: State) -> None:
        state[FamilyPlan].put(FamilyPlan(self.wife, self.husband, self.terms, self.consent))
        state[ProposedPlan].remove(self.wife)

    def tell(self) -> Telling:
        return (who(self.wife), " and ", who(self.husband), f" plan on {self.terms}.")


@fact("family_plan_ended")
class FamilyPlanEnded(Fact, frozen=True):
    wife: int

    def apply(self, state: State) -> None:
        state[FamilyPlan].remove(self.wife)


@fact("plan_proposed")
class PlanProposed(Fact, frozen=True):
    wife: int
    husband: int
    terms: Terms

    def apply(self, state: State) -> None:
        state[ProposedPlan].put(ProposedPlan(self.wife, self.husband, self.terms))


@fact("plan_dropped")
class PlanDropped(Fact, frozen=True):
    wife: int
    husband: int
    declined: bool = False

    def apply(self, state: State) -> None:
        state[ProposedPlan].remove(self.wife)

    def tell(self) -> Telling | None:
        return (who(self.wife), " and ", who(self.husband), " did not agree on a plan.") if self.declined else None


def house_of_children(marriage: Marriage, husband: Character, wife: Character) -> int | None:
    """The house of a couple's children. If none was fixed at the wedding, their present houses decide."""
    return marriage.childrens_dynasty or childrens_house(husband, wife)


def reason_to_wait(
    state: State, wife: Character, husband: Character, dynasty: int | None, terms: Terms, year: int
) -> str | None:
    """Why a couple take no birth roll in that year.

    Only living children count, so they try again after a child dies.
    """
    if terms.children == 0:
        return "they want no more children"
    if terms.until_age is not None and (wife.age_in(year) or 0) > terms.until_age:
        return f"she will be past {terms.until_age}"
    borne = state[Character].where("mother", wife.id)
    theirs = [child for child in borne if child.alive and child.father == husband.id]
    if terms.children is not None and len(theirs) >= terms.children:
        return "they have as many children as they want"
    if terms.until_heir:
        house = state[Dynasty].get(dynasty)
        sons_first = (house.law if house else DEFAULT_LAW) in ("male_preference", "male_only")
        if any(child.may_inherit and (child.sex == "M" or not sons_first) for child in theirs):
            return "they have an heir"
    if wife.captor or husband.captor:
        return "one of them is a captive"
    latest = max((child.born for child in borne if child.born is not None), default=None)
    if latest is not None and year < latest + terms.spacing:
        return f"they wait until {state.rules.words.year(latest + terms.spacing)}"
    return None
