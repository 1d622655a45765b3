"""Precompute the base maps of the built-in boards, so that builds can skip layout and label placement.

python scripts/make_base_maps.py
"""

from collections.abc import Iterator

from engine.kernel.campaign_record import CampaignRecord
from engine.kernel.documents import Document
from engine.kernel.pictures import Board
from engine.kernel.replay import create_start_position
from engine.rulesets import list_rule_set_ids, load_rule_set
from journal.maps.cache import BUNDLED_BASE_MAP_DIRECTORY, build_base_map_json, get_bundled_base_map_path


def iter_builtin_boards() -> Iterator[Board]:
    """Yield each rule set's built-in board for every player count. Rule sets with presets are skipped, because their
    boards are campaign files that the umpire can edit.
    """
    for rules in map(load_rule_set, list_rule_set_ids()):
        for player_count in () if rules.presets else rules.seats:
            campaign = {"format": 1, "title": "Base map", "rules": rules.id}
            campaign |= rules.opening([f"player-{index}" for index in range(player_count)])
            position = create_start_position(
                rules, CampaignRecord(Document.from_data("campaign.yaml", campaign), None, [])
            )
            yield rules.scene(position, ()).board


if __name__ == "__main__":
    base_maps = {
        get_bundled_base_map_path(board): build_base_map_json(board) for board in dict.fromkeys(iter_builtin_boards())
    }
    BUNDLED_BASE_MAP_DIRECTORY.mkdir(exist_ok=True)
    for stale_path in set(BUNDLED_BASE_MAP_DIRECTORY.iterdir()) - set(base_maps):
        stale_path.unlink()
    for path, base_map in base_maps.items():
        path.write_bytes(base_map)
