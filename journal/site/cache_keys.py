"""The inputs of the pages and files about complete turns, from which their build cache keys are computed."""

from collections.abc import Mapping, Sequence

from engine.kernel.public_projection import PublicReplay
from journal.site.build_cache import compute_digest, compute_files_digest
from journal.site.history_views import YearView
from journal.site.stories import StorySet
from journal.site.theme import Theme
from journal.site.turn_view import TurnView
from journal.storage.campaign import Campaign
from journal.storage.history import History


class CacheKeys:
    """The build cache keys of a site's outputs. Each method returns None, so that nothing is cached, if a turn involved
    is not complete or a double-blind campaign is still being played.
    """

    def __init__(
        self,
        campaign: Campaign,
        theme: Theme,
        turns: Sequence[TurnView],
        stories: Mapping[int, StorySet],
        history: History,
        shared_file_names: Sequence[str],
    ) -> None:
        replay, map_document = campaign.replay, campaign.replay.record.map
        self._turns = turns
        digest = compute_digest(
            compute_files_digest(theme.source_paths),
            replay.record.campaign,
            map_document,
            map_document and map_document.picture,
            list(replay.position.players),
            replay.position.house.model_dump(),
            history.amendments,
            shared_file_names,
        )
        self._turn_keys: dict[int, str] = {}
        if isinstance(replay, PublicReplay):
            return  # The projection lacks the turns' files, and a digest of those would let a reader guess the orders.
        for turn_result, turn in zip(replay.complete_turns, turns, strict=False):
            # The digests are chained, because a turn starts from the outcome of all earlier ones.
            digest = compute_digest(digest, turn_result.record, turn.trust, history.dates.get(turn.number))
            self._turn_keys[turn.number] = compute_digest(digest, stories[turn.number])

    def get_turn_key(self, turn: TurnView, *key_parts: object) -> object:
        """Return the cache key of an output that depends on `turn` and the turns before it, or None if it must not be
        cached.

        `key_parts` are the values that distinguish the output from others.
        """
        return self._combine_keys([turn], key_parts)

    def get_turn_page_key(self, turn: TurnView, *key_parts: object) -> object:
        """Return the cache key of a page that depends on `turn`, the turns before it and the next turn, or None if it
        must not be cached.

        `key_parts` are the values that distinguish the page from others, such as its path and title.
        """
        return self._combine_keys(self._turns[max(0, turn.number - 2) : turn.number + 1], key_parts)

    def get_year_page_key(self, years: Sequence[YearView], index: int, *key_parts: object) -> object:
        """Return the cache key of a page that depends on `years[index]` and the years adjacent to it, or None if it
        must not be cached.

        `key_parts` are the values that distinguish the page from others, such as its path and title.
        """
        return self._combine_keys(
            [turn for year in years[max(0, index - 1) : index + 2] for turn in year.turns], key_parts
        )

    def _combine_keys(self, turns: Sequence[TurnView], key_parts: Sequence[object]) -> object:
        turn_keys = [self._turn_keys.get(turn.number) for turn in turns]
        return (turn_keys, key_parts) if all(turn_keys) else None
