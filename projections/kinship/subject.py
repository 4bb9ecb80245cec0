"""What the subject “kinship” adds to lists and notices."""

from domain.dynasty.marriage import Proposal
from domain.dynasty.offers import Offer
from projections.kinship.relationships import kinship_of_a_match, relationship, secret_kinship_of_a_match
from projections.reading.listings import Listing
from projections.reading.reader import Reader
from projections.reading.subjects import Subject


def _kinship_of_a_proposal(reader: Reader, offer: Offer) -> str | None:
    return kinship_of_a_match(reader, offer.to, offer.suitor) if isinstance(offer, Proposal) else None


def _secret_kinship_of_a_proposal(reader: Reader, offer: Offer) -> str | None:
    return secret_kinship_of_a_match(reader, offer.to, offer.suitor) if isinstance(offer, Proposal) else None


SUBJECT = Subject(
    lists=(Listing(relationship, "name", "kind", "up", "down", "through"),),
    offer_notes=(_kinship_of_a_proposal,),
    offer_secrets=(_secret_kinship_of_a_proposal,),
)
