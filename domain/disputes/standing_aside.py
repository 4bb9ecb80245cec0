"""A ruling that plays the year again can reach far beyond the action that it names.

A moderator with a stake in what it reaches is flagged. If it would also undo dice, a secret attempt or a dispute, they
must leave it to a moderator who has no stake.
"""

from domain.core.actions import Action
from domain.core.actors import Actor, Audience
from domain.core.facts import Fact, Telling, fact
from domain.core.history import PastAction
from domain.core.orders import RulingMade
from domain.core.playing import EXTREMES, declared_aftermath, trying
from domain.core.records import RECORDS
from domain.core.refusals import Forbidden
from domain.core.revising import RollsVoided
from domain.core.rewinding import Rewound
from domain.core.scene import Scene
from domain.core.state import State
from domain.disputes.filing import Dispute, DisputeSettled
from domain.disputes.looking_back import asked_in
from domain.disputes.remedies import Correction
from domain.disputes.revisable import Revision, revises_own_play
from domain.disputes.stakes import has_stake_in, stakeholders_in_replay


def _played_again(state: State, ruling: Action) -> list[PastAction]:
    if state.engine < 3:
        return []
    if isinstance(ruling, Revision):
        first = ruling.action
    elif isinstance(ruling, Correction) and ruling.rolls(state):
        first = ruling.made(state)[0].id
    else:
        return []
    return [past for past in state.history if past.id >= first]


def _rolled_secrets(actions: list[PastAction]) -> list[PastAction]:
    """Blind and final rolls are left out, because no replay changes them."""
    return [past for past in actions if past.secret and past.rolls and not (past.blind or past.lasting)]


def replays_own_secret(state: State, ruling: Action, member: int) -> bool:
    """Whether a ruling replays a secret in which the member has a public stake, such as being its target.

    Secret stakes are ignored, because the resulting flag is public.
    """
    return any(has_stake_in(state, past, member) for past in _rolled_secrets(_played_again(state, ruling)))


def _is_withheld(state: State, past: PastAction) -> bool:
    """Whether this is an audit of the public log, which lacks the action or a secret that it names."""
    asked = asked_in(past)
    if asked is None:
        return True
    secrets = (named for named in asked.named if named.kind in RECORDS and RECORDS[named.kind].SECRET)
    return not past.fell and any(named.id not in state.tables[named.kind] for named in secrets)


def _involved_in_secrets(state: State, secrets: list[PastAction], actor: Actor) -> set[int]:
    """The members who are involved in these secrets, as far as the actor already knows.

    Using more would reveal a secret.
    """
    known = (past.audience for past in secrets if past.audience and past.audience.admits(actor))
    in_the_open = (member for member in actor.bench if any(has_stake_in(state, past, member) for past in secrets))
    return {*in_the_open, *(member for audience in known for member in audience.involved)}


def _involved_in_undoing(state: State, ruling: Revision, actor: Actor) -> set[int]:
    """The members with a stake in a ruling that could void rolls or settle a dispute.

    It is tried on made-up dice to find out.
    """
    named = {member for member in actor.bench if revises_own_play(state, ruling, member)}
    for faces in EXTREMES:
        with trying(state, ruling, actor, faces, declared_aftermath) as scene:
            if any(isinstance(event.fact, RollsVoided | DisputeSettled) for event in scene.events):
                return named | stakeholders_in_replay(scene, actor.bench)
    return set()


def involved_stand_aside(state: State, ruling: Action, actor: Actor) -> None:
    again = _played_again(state, ruling) if len(actor.bench) > 1 else []
    # Without the secrets an audit cannot tell whether every moderator was involved. It still checks the flag.
    if not again or any(_is_withheld(state, past) for past in again):
        return
    in_secrets, in_undoing = _involved_in_secrets(state, _rolled_secrets(again), actor), set[int]()
    if isinstance(ruling, Revision) and (any(past.rolls for past in again) or state[Dispute].where("remedy", None)):
        # The trial's result depends on secrets, so it is skipped for a moderator who is already involved in them.
        in_undoing = set() if actor.member in in_secrets else _involved_in_undoing(state, ruling, actor)
    # Count everyone who would be refused for any reason, so that there is always someone left who may rule.
    involved = in_secrets | in_undoing
    if actor.member in involved:
        involved |= {member for member in actor.bench if _has_stake_in_ruling(state, ruling, member)}
    if not Audience.of(involved=tuple(involved)).judged_by(actor):
        what = "play a secret attempt again" if actor.member in in_secrets else "void rolls or settle a dispute"
        raise Forbidden("involved", f"That would {what}. Your own house is involved, so another moderator must rule.")


def _has_stake_in_ruling(state: State, ruling: Action, member: int) -> bool:
    return ruling.concerns(state, member) if isinstance(ruling, Correction) else revises_own_play(state, ruling, member)


@fact("ruling_flagged")
class RulingFlagged(Fact, frozen=True):
    LASTING = True

    ruling: int

    def apply(self, state: State) -> None:
        state[RulingMade].edit(self.ruling, own_interest=True)

    def tell(self) -> Telling:
        return ("Through later play, this ruling touches its moderator's own characters.",)


def flag_own_replay(scene: Scene) -> None:
    """Flags a ruling whose replay changed something of the moderator's own.

    That is known only after the ruling is recorded.
    """
    if scene.state.engine < 3 or not scene.recorded(Rewound):
        return
    ruling = scene.state[RulingMade][scene.action]
    if ruling.moderator and not ruling.own_interest and stakeholders_in_replay(scene, (ruling.moderator,)):
        scene.record(RulingFlagged(ruling.id))
