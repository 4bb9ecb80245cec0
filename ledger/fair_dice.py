"""The fair-dice protocol, as `docs/fairness.md` gives it. Outside programs rely on every byte."""

import hashlib
import hmac

from domain.core.dice import Faces


def secret_for(key: bytes, campaign: str, epoch: str, number: int) -> bytes:
    """A draw's secret. It is derived from the key, so that a retry after a crash rolls the same dice."""
    return hmac.digest(key, f"{campaign}/{epoch}/{number}".encode(), "sha256")


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def faces_from(secret: bytes, salt: str) -> Faces:
    keyed = hmac.new(hmac.digest(secret, salt.encode(), "sha256"), digestmod="sha256")

    def face(label: str, sides: int) -> int:
        # Numbers above the last whole multiple of `sides` are rejected, so that every face is equally likely.
        fair_below, attempt = 2**64 - 2**64 % sides, 0
        while True:
            mac = keyed.copy()  # quicker than keying it again for each die
            mac.update(f"{label}#{attempt}".encode())
            number = int.from_bytes(mac.digest()[:8])
            if number < fair_below:
                return number % sides + 1
            attempt += 1

    return face
