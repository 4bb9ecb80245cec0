"""A player accepts the terms that they saw. If a replay changes those terms, the acceptance is dropped."""

from domain.core.actions import Action
from domain.core.history import PastAction
from domain.core.refusals import require
from domain.core.revising import being_amended
from domain.core.state import State
from domain.dynasty.offers import Accepts, Offer


def _as_made(state: State, offer: Offer) -> tuple[int | None, Offer | None]:
    """The action that made an offer and the offer as it first was, if that action has been played again."""
    for action, records in state.once_made.items():
        for was in records:
            if isinstance(was, Offer) and (was.KIND, was.id) == (offer.KIND, offer.id):
                return action, was
    return None, None


def terms_stand(state: State, past: PastAction, action: Action) -> None:
    if not isinstance(action, Accepts):
        return
    offer = action.find_offer(state)
    maker, as_made = _as_made(state, offer)
    answered = {was.id: was for was in past.before.values() if isinstance(was, Offer) and was.KIND == offer.KIND}
    # A reversal can bring back an earlier offer between the same people, which will do if its terms are the same.
    alike = (was for was in answered.values() if (was.maker, was.asked) == (offer.maker, offer.asked))
    accepted = answered.get(offer.id) or next(alike, None)
    require(accepted is not None or not answered, "new_terms", "The offer that it accepted no longer stands.")
    # An acceptance that had to wait for someone else's consent left the offer untouched.
    accepted = accepted or as_made
    if accepted is None or accepted == offer:
        return
    amended = maker is not None and being_amended(state) == maker
    same = not amended and accepted.in_words(state) == offer.in_words(state)
    require(same, "new_terms", "The terms of the offer have changed, so it must be answered again.")
