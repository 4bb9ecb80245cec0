"""What the subject “requests” adds to lists, notices and reports."""

from domain.requests.records import RequestAnswered
from projections.reading.listings import Listing
from projections.reading.subjects import Subject
from projections.requests import notices
from projections.requests.lists import requests

SUBJECT = Subject(
    lists=(Listing(requests, "id", "player_name", "status", "text", "answer"),),
    awaiting=(notices.wishes_to_publish,),
    inbox=(notices.requests_to_answer,),
    news_answers={RequestAnswered.TYPE: notices.read_the_answer},
)
