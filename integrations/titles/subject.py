"""Slash commands about claims to titles."""

from domain.core.fields import CharacterId, Form, Year
from domain.core.refusals import require
from domain.dynasty.people import Character
from domain.titles.titles import Tenure, Title, TitleId, in_order
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message
from integrations.history.subject import accession_bulletin
from integrations.posts.bulletins import Bulletin, PostItem
from projections.titles.claims import claims_of, claims_to
from projections.titles.explaining import accession_to


class Whose(Form):
    title: TitleId | None = None
    """For everyone who could claim it."""
    character: CharacterId | None = None
    """For all that they could claim."""
    year: Year | None = None
    """As it stood at the end of this year."""


class OfTitle(Form):
    title: TitleId
    year: Year | None = None
    """As it stood at the end of this year."""


@command("claims", subject="titles", slow=True)
def claims(context: CommandContext, asked: Whose) -> Message:
    """Who could claim a title and why, or what a character could claim."""
    require(asked.title or asked.character, "nothing_named", "Name a title or a character.")
    with context.reading() as today:
        reader = today.as_of(asked.year)
        if asked.character:
            heading, page = (
                f"The claims of {reader.one(Character, asked.character).name}",
                f"characters/{asked.character}",
            )
            own = (claim for claim in claims_of(reader, asked.character) if asked.title in (None, claim.title))
            items = [PostItem(f"{claim.title_name}: {claim.why}") for claim in own]
        else:
            title = reader.one(Title, asked.title or 0)
            heading, page = f"Who could claim to be {title.name}", f"titles/{title.id}"
            items = [PostItem(f"{claim.name}: {claim.why}") for claim in claims_to(reader, title.id)]
    page += f"?year={asked.year}" * reader.is_past
    return context.telling(Bulletin(heading, page, [] if items else ["No claim is known."], items))


@command("why-title", subject="titles")
def why_title(context: CommandContext, asked: OfTitle) -> Message:
    """Why the holder of a title came by it, and who was passed over."""
    with context.reading() as today:
        reader = today.as_of(asked.year)
        tenures = in_order(reader.owned(Tenure, reader.one(Title, asked.title).id))
        require(tenures, "never_held", "Nobody had held it by then. Try a later year.")
        return context.telling(accession_bulletin(accession_to(reader, tenures[-1]), f"title_holders/{tenures[-1].id}"))


SUBJECT = (claims, why_title)
