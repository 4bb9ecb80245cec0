"""The page on which a succession explains itself."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.succession import Reign
from projections.history.accessions import Accession, accession_of
from projections.kinship.diagram import diagram_of
from projections.kinship.relationships import public_relationships

router = PageRouter()


def accession_page(context: PageContext, accession: Accession, kind: str, id: int) -> Response:
    """`kind` and `id` name the house or the title."""
    reader, former = context.reader, accession.after
    related = public_relationships(reader, former, accession.character, 1) if former else []
    link = next((each for each in related if each.name == accession.kinship), None)
    named = [accession.character, former, *(each.character for each in accession.passed_over)]
    named += [person for part in (link.parts if link else ()) for person in (*part.rise, *part.ancestors, *part.fall)]
    return context.render(
        "history/accession.html",
        accession=accession,
        of=(kind, id),
        people=reader.many(Character, named),
        link=link,
        diagram=link and diagram_of(link.parts),
    )


@router.page("/reigns/{id:number}")
def reign(context: PageContext, id: int) -> Response:
    found = context.reader.one(Reign, id)
    return accession_page(context, accession_of(context.reader, found), Dynasty.KIND, found.dynasty)
