"""Verifiable dice. Published campaigns depend on the exact byte formats: see docs/seal-format.md."""

import hashlib
import hmac
import itertools
from collections.abc import Callable, Iterable, Iterator

from engine.kernel.questions import RandomSource

type DrawFactory = Callable[[str], RandomSource]
"""A turn's source of randomness: a function that returns a new `RandomSource` for a question key."""

_DIGEST_RANGE = 2**256


def compute_commitment(campaign_id: str, turn_number: int, seed: str) -> str:
    """Return the SHA-256 commitment to `seed` for the given `campaign_id` and `turn_number`."""
    return hashlib.sha256(f"fasti-seed-1\n{campaign_id}\n{turn_number}\n{seed}".encode()).hexdigest()


def create_draw_factory(seed: str, nonces: Iterable[str]) -> DrawFactory:
    """Return a deterministic draw factory that is derived from `seed` and the players' `nonces`."""
    joined_nonces = " ".join(sorted(nonces))

    def iter_random_numbers(key: str) -> Iterator[int]:
        for counter in itertools.count():
            message = f"fasti-dice-1\n{joined_nonces}\n{key}\n{counter}"
            yield int.from_bytes(hmac.digest(bytes.fromhex(seed), message.encode(), "sha256"))

    return lambda key: create_uniform_draw(iter_random_numbers(key))


def create_uniform_draw(numbers: Iterator[int]) -> RandomSource:
    """Return a `RandomSource` that consumes the 256-bit `numbers`, using rejection sampling to avoid modulo bias."""
    return lambda sides: next(number for number in numbers if number < _DIGEST_RANGE - _DIGEST_RANGE % sides) % sides
