"""A scripted game, played with dice that audit: each draw's secret is searched for until the dice fall as scripted."""

from contextlib import contextmanager
from itertools import count, islice
from unittest.mock import patch

from domain.core.dice import Rolled
from ledger import procedure
from ledger.fair_dice import commitment_to, faces_from
from ledger.snapshot_codec import decode_snapshot, encode_snapshot
from tests.support.game import Game

# Scripted faces are matched for as long as one secret in this many will do. Then results are compared.
RAREST, CANDIDATES = 500, 30


def _gist(events):
    return [event.fact.outcome if isinstance(event.fact, Rolled) else type(event.fact) for event in events]


@contextmanager
def _concluding(choose):
    """`choose` gives a draw's secret and the commitment to the next."""
    conclude = procedure.conclude

    def fairly(head, *_, faces):
        return conclude(head, *choose(head, faces, conclude), "")

    with patch.object(procedure, "conclude", fairly):
        yield


def _search(head, script, conclude):
    """The secret whose result is the script's, or else the nearest that was found."""
    copy, wishes = decode_snapshot(encode_snapshot(head), head.position), []

    def tried(secret, faces=None):
        events = conclude(copy, secret, "", "", faces=faces)
        copy.state.roll_back()
        return _gist(events)

    def noting(label, sides):
        wishes.append((label, sides, script(label, sides)))
        return wishes[-1][2]

    wanted, matched, rarity = tried(b"", noting), [], 1
    # A die that shows its highest face was probably left out of the script.
    for label, sides, face in sorted(wishes, key=lambda wish: wish[1] == wish[2]):
        if 1 <= face <= sides and rarity * sides <= RAREST:
            matched.append((label, sides, face))
            rarity *= sides
    salt = procedure.pending_in(head.state).luck

    def fits(secret):
        faces = faces_from(secret, salt)
        return all(faces(label, sides) == face for label, sides, face in matched)

    secrets = (bytes.fromhex(commitment_to(f"{head.position}/{n}".encode())) for n in count())
    likeness = {}
    for secret in islice(filter(fits, secrets), CANDIDATES):
        if (gist := tried(secret)) == wanted:
            return secret
        likeness[secret] = sum(a == b for a, b in zip(gist, wanted, strict=False))
    return max(likeness, key=likeness.get)


@contextmanager
def fair_dice():
    """Every `Game` played in here keeps its actions and their secrets, for `log_of`."""
    act, found = Game.act, []

    def choose(*draw):
        found.append(_search(*draw))
        return found[-1], ""

    def noted(game, /, *action, dice=(), **input):
        events = act(game, *action, dice=dice, **input)
        vars(game).setdefault("played", []).append((action, input))
        vars(game).setdefault("secrets", []).extend(found)
        found.clear()
        return events

    with patch.object(Game, "act", noted), _concluding(choose):
        yield


def log_of(game):
    """Play it again, now committing to each secret before it is used."""
    secrets, again = [*game.secrets, bytes(32)], Game.__new__(Game)
    again.head, again.lines = type(game.head)(), []
    with _concluding(lambda *_: (secrets.pop(0), commitment_to(secrets[0]))):
        for action, input in game.played:
            dice = {"epoch": f"{len(again.lines):032x}", "commitment": commitment_to(secrets[0])}
            again.act(*action, **input | (dice if "commitment" in input else {}))
    return again.lines
