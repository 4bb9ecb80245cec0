"""Plans for children that the wife's new player has not agreed to."""

from collections.abc import Iterator

from msgspec import structs

from domain.dynasty.people import Character, who
from domain.lifecycle.plans import FamilyPlan
from projections.reading.namesakes import called
from projections.reading.notice import Notice, grave, take
from projections.reading.reader import Reader


def inherited_plans(reader: Reader) -> Iterator[Notice]:
    plans = reader.all(FamilyPlan)
    people = reader.many(Character, (id for plan in plans for id in (plan.id, plan.husband)))
    for plan in plans:
        wife, husband = people[plan.id], people[plan.husband]
        if plan.lacks_consent(wife):
            couple = {"wife": wife.id, "husband": husband.id}
            agree = grave(take("Agree", "plan_family", **couple, **structs.asdict(plan.terms)))
            refuse = take("No more children", "plan_family", **couple, children=0)
            names = f"{called(reader, husband.id)} and {called(reader, wife.id)}"
            text = f"{names} would plan on {plan.terms}. A birth roll can kill her."
            yield Notice(text, (agree, refuse), (wife.player,), who(wife.id), text)
