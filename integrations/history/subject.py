"""Slash commands about a house's past."""

from urllib.parse import urlencode

from domain.core.fields import Name, Year
from domain.core.refusals import require
from domain.dynasty.people import Dynasty
from domain.dynasty.succession import Reign
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message
from integrations.dynasty.subject import OfHouse, house_meant
from integrations.posts.bulletins import Bulletin, PostItem
from projections.history.accessions import Accession, accession_of
from projections.history.changes import changes_to, period_until, standing_of


class AtADate(OfHouse):
    year: Year | None = None
    """As it stood at the end of this year."""


class Between(OfHouse):
    from_year: Year | None = None
    """From the start of this year. By default, the year in which it ends."""
    from_month: Name | None = None
    """From the start of this month of that year."""
    year: Year | None = None
    """To the end of this year. By default, to today."""
    month: Name | None = None
    """To the end of this month of that year."""


def accession_bulletin(accession: Accession, page: str) -> Bulletin:
    lead = [accession.why, *([f"The law at the time: {accession.law_in_words}"] if accession.law else [])]
    items = [PostItem(f"{each.name} {each.why}.") for each in accession.passed_over]
    return Bulletin(f"Why {accession.name} became {accession.title_name}", page, lead, items)


@command("why-head", subject="dynasty")
def why_head(context: CommandContext, asked: AtADate) -> Message:
    """Why the head of a house came to its seat, and who was passed over."""
    with context.reading() as today:
        reader = today.as_of(asked.year)
        reigns = reader.owned(Reign, house_meant(context, today, asked).id)
        require(reigns, "no_reign", "Nobody had ruled it by then. Try a later year.")
        return context.telling(accession_bulletin(accession_of(reader, reigns[-1]), f"reigns/{reigns[-1].id}"))


@command("changes", subject="dynasty", slow=True)
def changes(context: CommandContext, asked: Between) -> Message:
    """What changed for a house between two dates, the most important first."""
    with context.reading() as today:
        reader, words = today.as_of(asked.year, asked.month), today.rules.words
        house = reader.one(Dynasty, house_meant(context, today, asked).id)
        period = period_until(reader, asked.from_year, asked.from_month)
        was, now = standing_of(period.before, house.id), standing_of(reader, house.id)
        lines = changes_to(reader, house.id, asked.from_year, asked.from_month)
        lead = [f"Living members: from {was.living:,} to {now.living:,}."]
        if "realm" not in today.rules.subjects_off:
            lead.append(f"Money: from {words.money(was.money)} to {words.money(now.money)}.")
            lead.append(f"Territories: from {len(was.lands):,} to {len(now.lands):,}.")
        title = f"{words.reword('House')} {house.name}, from {period.start_in_words} to {reader.date}"
    dates = urlencode(asked.model_dump(exclude={"dynasty"}, exclude_none=True))
    items = [PostItem(f"{words.year(line.year)}: {line.text}", line.roll) for line in lines]
    return context.telling(Bulletin(title, f"dynasties/{house.id}/changes" + f"?{dates}" * bool(dates), lead, items))


SUBJECT = (why_head, changes)
