"""What the subject “scouting” adds to lists, notices and reports."""

from domain.scouting.records import SpyExposed, SpyReported
from projections.reading.listings import Listing
from projections.reading.notice import see
from projections.reading.subjects import Subject
from projections.scouting.lists import missions

SUBJECT = Subject(
    lists=(Listing(missions, "id", "due", "spy_name", "target_name", "status", "learned"),),
    news_answers={SpyReported.TYPE: lambda reader, line: [see("Read the spy's report", "/scouting")]},
    headlines={SpyExposed.TYPE: 30},
)
