"""The page of secrets that a moderator may unseal. Subjects add theirs as panels."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.unsealing import Disclosure
from domain.dynasty.parentage import KnownFather, Paternity
from projections.dynasty.people import Person

router = PageRouter()


@router.page("/secrets", role="moderator")
def secrets(context: PageContext) -> Response:
    reader = context.reader
    unsealed = {disclosure.id for disclosure in reader.all(Disclosure)}
    return context.render(
        "secrets.html",
        fathers=[paternity for paternity in reader.all(Paternity)[::-1] if paternity.id not in unsealed],
    )


def true_father(context: PageContext, person: Person) -> list[KnownFather | Paternity] | None:
    known = context.reader.get(KnownFather, person.id)
    sealed = [
        claim for claim in context.reader.owned(Paternity, person.id) if not known or claim.father != known.father
    ]
    return [*([known] if known else []), *sealed] or None
