"""What the subject “titles” adds to lists, notices and reports."""

from domain.titles.titles import Title
from projections.dynasty.people import COLUMNS
from projections.reading.listings import Listing
from projections.reading.names import Naming
from projections.reading.subjects import Subject
from projections.titles import notices
from projections.titles.claims import claims
from projections.titles.explaining import title_accessions
from projections.titles.lists import fealty, title_holders, title_succession, titles
from projections.titles.naming import with_bearers, worded_titles

SUBJECT = Subject(
    lists=(
        Listing(titles, "id", "name", "rank", "holder_name", "since", "passes", "under_name"),
        Listing(title_holders, "title_name", "holder_name", "began", "how", "ended", "ended_by"),
        Listing(title_succession, *COLUMNS),
        Listing(claims, "title_name", "name", "kind", "why"),
        Listing(title_accessions, "title_name", "name", "began", "why"),
        Listing(fealty, "dynasty_name", "liege_name", "lord_name", "share", "command", "since", "binds"),
    ),
    namings={Title.KIND: Naming(lambda title: title.forms, worded_titles, with_bearers)},
    awaiting=(notices.titles_in_gift,),
    inbox=(notices.vacant_titles,),
    concerns=(notices.own_titles_and_lieges,),
    life_events=("abdicated", "disinherited", "reinstated", "title_passed", "title_vacated", "vow_changed"),
    headlines={
        "title_passed": 85,
        "abdicated": 85,
        "title_vacated": 85,
        "fealty_renounced": 75,
        "cadet_branch_founded": 45,
        "disinherited": 40,
        "fealty_sworn": 30,
    },
    reign_endings=("title_passed", "title_vacated"),
)
