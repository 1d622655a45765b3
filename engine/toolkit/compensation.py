"""The arithmetic of a ruling that compensates for a mistake in an earlier turn."""

from collections.abc import Mapping


def compute_adjustments(
    recorded: Mapping[str, int], corrected: Mapping[str, int], current: Mapping[str, int], maximum: int | None = None
) -> dict[str, int]:
    """Return, by key, the difference from `recorded` to `corrected`, clamped so that adding it to `current` gives at
    least 0, and at most `maximum` unless that is None. Zero adjustments are omitted.
    """
    adjustments = {}
    for key in {**recorded, **corrected}:
        balance = current.get(key, 0)
        target = max(0, balance + corrected.get(key, 0) - recorded.get(key, 0))
        adjustments[key] = (target if maximum is None else min(target, maximum)) - balance
    return {key: amount for key, amount in adjustments.items() if amount}
