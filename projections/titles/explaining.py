"""Why each holder of a title came by it."""

from domain.dynasty.passing_over import Succession
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.succession import Reign
from domain.titles.explaining import TitleSuccession
from domain.titles.titles import Tenure, Title, TitleId, in_order
from projections.history.accessions import Accession, explain, how_seated
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader

_WAYS = {
    "standing": "held it when it entered the record, which does not say how it came to them",
    "succession": "was the first in line who could inherit",
    "appointment": "was appointed to it",
    "restoration": "was given it back, when a ruling undid their death",
}


def accession_to(reader: Reader, tenure: Tenure) -> Accession:
    holder, noted = reader.one(Character, tenure.holder), reader.get(TitleSuccession, tenure.id)
    title, tenures = reader.one(Title, tenure.title_id), in_order(reader.owned(Tenure, tenure.title_id))
    before = next(reversed(tenures[: tenures.index(tenure)]), None)
    succession: Succession | None = noted
    why = f"{holder.name} {_WAYS['standing' if tenure.of_old else tenure.how]}."
    if noted:
        reign = reader.get(Reign, noted.reign)
    else:  # a vacant title passes by succession only when a seat is filled
        seated = reader.owned(Reign, holder.dynasty or 0) if tenure.how == "succession" and not tenure.of_old else []
        reign = next((each for each in seated if (each.ruler, each.began) == (holder.id, tenure.began)), None)
    if reign:
        house = f"{reader.rules.words.reword('House')} {reader.one(Dynasty, reign.dynasty).name}"
        succession = reader.get(Succession, reign.id)
        if before and reader.one(Character, before.holder).dynasty != reign.dynasty and reign.began != tenure.began:
            succession, why = None, f"The elder line had died out, so it passed to its cadet branch, {house}."
        else:
            why = f"The title goes with the seat of {house}. {how_seated(reader, reign)}"
    named = title.worded_for(holder.sex)
    heading = Accession(
        id=tenure.id, title_name=named, character=holder.id, name=holder.name, began=tenure.began, why=why
    )
    return explain(reader, heading, before.holder, before.ended_by, succession) if before else heading


class TitleAccessionQuery(Query):
    title: TitleId | None = None
    id: Id | None = None
    """The id of one item of the list `title_holders`."""


def title_accessions(reader: Reader, query: TitleAccessionQuery) -> list[Accession]:
    """Why each holder of a title came by it: the law, who stood ahead, and why each was passed over."""
    tenures = in_order(reader.owned(Tenure, query.title)) if query.title else reader.all(Tenure)
    return [accession_to(reader, each) for each in query.slice(t for t in tenures if query.id in (None, t.id))]
