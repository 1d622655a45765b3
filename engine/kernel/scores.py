"""Score comparison. Players who tie share the lead."""

from collections.abc import Mapping


def leaders[Score: (int, tuple[int, ...])](scores: Mapping[str, Score]) -> list[str]:
    """Return the players who have the highest value in `scores`."""
    best_score = max(scores.values(), default=None)
    return [player for player, score in scores.items() if score == best_score]
