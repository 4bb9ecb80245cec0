"""What the subject “ties” adds to lists, notices and reports."""

from domain.dynasty.offers import Offer
from domain.ties.betrothals import Betrothal, BetrothalOffered, WeddingCalledFor
from projections.kinship.relationships import kinship_of_a_match, secret_kinship_of_a_match
from projections.reading.listings import Listing
from projections.reading.reader import Reader
from projections.reading.subjects import Subject
from projections.ties import notices
from projections.ties.lists import betrothals, wardships


def _kinship_of_a_betrothal(reader: Reader, offer: Offer) -> str | None:
    return kinship_of_a_match(reader, offer.to, offer.suitor) if isinstance(offer, Betrothal) else None


def _secret_kinship_of_a_betrothal(reader: Reader, offer: Offer) -> str | None:
    return secret_kinship_of_a_match(reader, offer.to, offer.suitor) if isinstance(offer, Betrothal) else None


SUBJECT = Subject(
    lists=(
        Listing(betrothals, "id", "suitor_name", "to_name", "status", "began", "ended", "dowry", "owed", "terms"),
        Listing(wardships, "id", "ward_name", "kind", "guardian_name", "status", "began", "until", "ended", "terms"),
    ),
    questions=(notices.weddings,),
    offer_notes=(_kinship_of_a_betrothal,),
    offer_secrets=(_secret_kinship_of_a_betrothal,),
    life_events=("betrothal_ended", "betrothed", "wardship_ended", "wardship_set"),
    not_news=(BetrothalOffered.TYPE, WeddingCalledFor.TYPE),
)
