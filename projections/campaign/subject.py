"""What the subject “campaign” adds to lists, notices and reports."""

from projections.campaign import notices
from projections.reading.chronicle import chronicle
from projections.reading.listings import Listing
from projections.reading.news import news
from projections.reading.on_behalf import entries
from projections.reading.rolls import actions, draws, rolls
from projections.reading.subjects import Subject

SUBJECT = Subject(
    lists=(
        Listing(chronicle, "year", "text", "roll"),
        Listing(news, "section", "text", "roll"),
        Listing(entries, "id", "year", "at", "name", "by", "player", "post"),
        Listing(rolls, "id", "year", "purpose", "character_name", "dice", "modifiers", "outcome", "note"),
        Listing(draws, "number", "year", "commitment", "secret", "salt"),
        Listing(actions, "id", "year", "at", "name", "status", "member_name", "on_behalf_of_name"),
    ),
    inbox=(notices.stuck_requests,),
    not_news=("rolled",),
    lesser=("month_began", "ruled"),
    ruling_headings=("action_amended", "action_reversed"),
    ruling_formalities=("ruled",),
)
