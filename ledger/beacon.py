"""The drand quicknet beacon: which round a request must name, and whether a signature is that round's."""

import hashlib
from datetime import UTC, datetime

from py_arkworks_bls12381 import GT, G1Point, G2Point

CHAIN = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
PUBLIC_KEY = (
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
    "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
)
TAG = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
GENESIS = 1692803367
PERIOD = 3
# How many rounds ahead of the latest to ask for, so that a server with a slightly slow clock still names a future
# round.
LEAD = 3


def round_for(asked: datetime) -> int:
    """The round to name at a given time. It is at least 1, because round 0 would be taken for no round."""
    return max(1, (int(asked.timestamp()) - GENESIS) // PERIOD + 1 + LEAD)


def due_at(round: int) -> datetime:
    return datetime.fromtimestamp(GENESIS + PERIOD * (round - 1), UTC)


def signs(round: int, signature: str) -> bool:
    try:
        point = G1Point.from_compressed_bytes(bytes.fromhex(signature))
        message = G1Point.hash_to_curve(hashlib.sha256(round.to_bytes(8)).digest(), TAG)
    except (ValueError, OverflowError):
        return False
    # The text goes into the salt, so only one spelling of a signature may pass.
    if bytes(point.to_compressed_bytes()).hex() != signature:
        return False
    key = G2Point.from_compressed_bytes(bytes.fromhex(PUBLIC_KEY))
    return bool(GT.pairing_check([point, -message], [G2Point(), key]))
