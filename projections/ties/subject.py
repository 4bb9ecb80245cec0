"""What the subject “ties” adds to lists, notices and reports."""

from domain.ties.betrothals import BetrothalOffered, WeddingCalledFor
from projections.reading.listings import Listing
from projections.reading.subjects import Subject
from projections.ties import notices
from projections.ties.lists import betrothals, wardships

SUBJECT = Subject(
    lists=(
        Listing(betrothals, "id", "suitor_name", "to_name", "status", "began", "ended", "dowry", "owed", "terms"),
        Listing(wardships, "id", "ward_name", "kind", "guardian_name", "status", "began", "until", "ended", "terms"),
    ),
    questions=(notices.weddings,),
    not_news=(BetrothalOffered.TYPE, WeddingCalledFor.TYPE),
)
