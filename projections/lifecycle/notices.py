"""Plans for children that the wife's new player has not agreed to."""

from collections.abc import Iterator

from msgspec import structs

from application.application import Application
from application.members.membership import present
from application.notices.notice import AWAITING, INBOX, Notice, grave, on_behalf, take
from domain.dynasty.people import Character, who
from domain.lifecycle.plans import FamilyPlan
from projections.reading.reader import Reader


@AWAITING.at(40)
def inherited_plans(application: Application, reader: Reader) -> Iterator[Notice]:
    plans = reader.all(FamilyPlan)
    people = reader.many(Character, (id for plan in plans for id in (plan.id, plan.husband)))
    for plan in plans:
        wife, husband = people[plan.id], people[plan.husband]
        if plan.lacks_consent(wife):
            couple = {"wife": wife.id, "husband": husband.id}
            agree = grave(take("Agree", "plan_family", **couple, **structs.asdict(plan.terms)))
            refuse = take("No more children", "plan_family", **couple, children=0)
            text = f"{husband.name} and {wife.name} would plan on {plan.terms}. A birth roll can kill her."
            yield Notice(text, (agree, refuse), (wife.player,), who(wife.id), text)


@INBOX.at(45)
def unanswered_plans(application: Application, reader: Reader) -> Iterator[Notice]:
    waiting = list(inherited_plans(application, reader))
    signed_in = present(application, reader.campaign) if waiting else set()
    return (on_behalf(reader, notice) for notice in waiting if notice.to[0] not in signed_in)
