"""Battle casualties: validation of reported losses, and random losses for diced battles."""

from collections.abc import Iterable

from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import RandomSource

BREAK_POINT_ELEMENTS = 4
"""The number of lost elements at which an army loses a game of DBA."""


def check_losses(side_name: str, element_count: int, lost_count: int | None, *, general_lost: bool = False) -> None:
    """Raise `IllegalAnswerError` if a side with `element_count` elements cannot have lost `lost_count`.

    A `lost_count` of None means that losses were not reported, which is legal. Also raise it if `general_lost` is true
    and `lost_count` is 0. `side_name` identifies the side in the message.
    """
    if lost_count is not None and not 0 <= lost_count <= element_count:
        raise IllegalAnswerError(
            f"{side_name} had {element_count} elements, so `lost` is from 0 to {element_count}, not {lost_count}."
        )
    if general_lost and lost_count == 0:
        raise IllegalAnswerError(f"{side_name} lost the general, who is an element too, so `lost` is at least 1.")


def fallen_by_chance(elements: Iterable[str], count: int, draw: RandomSource) -> list[str]:
    """Return `count` of `elements`, chosen at random with `draw`, without replacement."""
    remaining_elements = list(elements)
    return [remaining_elements.pop(draw(len(remaining_elements))) for _ in range(count)]


def winners_losses(upper_bound: int, draw: RandomSource) -> int:
    """Return the winner's losses in a diced battle, from 0 to `upper_bound` - 1.

    The result is the higher of two values from `draw`, because narrow wins are more common than easy ones.
    """
    return max(draw(upper_bound), draw(upper_bound))
