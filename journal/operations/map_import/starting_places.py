"""Assignment of starting places that are far apart on a draft's graph."""

from collections.abc import Mapping, Sequence

from engine.kernel.grids import GAP_LETTER, WATER_TERRAINS, format_cell_reference, list_adjacent_coordinates
from engine.kernel.pictures import Cell, Grid
from engine.kernel.text import format_count
from journal.errors import Trouble
from journal.operations.map_draft import DraftPlace, MapDraft


def build_neighbour_lists(draft: MapDraft) -> dict[str, list[str]]:
    """Return the neighbours of each place in `draft`, by key. An unlisted grid cell's key is its reference."""
    neighbours: dict[str, list[str]] = {place.key: [] for place in draft.places}
    pairs = [join[:2] for join in draft.joins]
    if draft.ground == "hexes" or draft.ground == "flat-hexes" or draft.ground == "squares":
        grid = Grid(draft.ground, (), shifted=draft.shifted)
        keys_by_reference = {cell: place.key for place in draft.places for cell in place.cells}
        keys = {
            (column, row): keys_by_reference.get(reference := format_cell_reference(column, row), reference)
            for row, letters in enumerate(draft.rows)
            for column, letter in enumerate(letters)
            if letter != GAP_LETTER and draft.letters[letter] not in WATER_TERRAINS
        }
        neighbours = {key: [] for key in keys.values()}
        pairs += [
            (key, keys[adjacent])
            for (column, row), key in keys.items()
            for adjacent in list_adjacent_coordinates(grid, Cell(column, row, "", None))
            if adjacent in keys
        ]
    for key, other_key in (*pairs, *((second, first) for first, second in pairs)):
        if key != other_key and other_key not in neighbours[key]:
            neighbours[key].append(other_key)
    return neighbours


def assign_starting_places(draft: MapDraft, players: Sequence[str], place_count: int) -> MapDraft:
    """Return a copy of `draft` in which each of `players` starts with the same number of connected places, at most
    `place_count` each, of which the first is the capital.

    Raise `Trouble` if there are fewer places than players.
    """
    neighbours = build_neighbour_lists(draft)
    if len(neighbours) < len(players):
        raise Trouble(
            f"This map has {format_count(len(neighbours), 'place')}, and {len(players)} players need one each. "
            "Import a map with more places."
        )
    distances = {key: _compute_distances(neighbours, key) for key in neighbours}
    capitals = _select_capitals(neighbours, distances, len(players))
    starts, used_keys = [[capital] for capital in capitals], {*capitals}
    for _ in range(place_count - 1):
        additions: list[str] = []
        for keys in starts:
            free_keys = (key for key in distances[keys[0]] if key not in used_keys and key not in additions)
            additions += [key for key in free_keys if not {*neighbours[key]}.isdisjoint(keys)][:1]
        if len(additions) < len(starts):  # Every player gets the same number of places.
            break
        starts = [[*keys, key] for keys, key in zip(starts, additions, strict=True)]
        used_keys.update(additions)
    listed_keys = {place.key for place in draft.places}
    cell_places = [DraftPlace(key=key, cells=[key]) for key in sorted(used_keys - listed_keys)]
    return draft.model_copy(
        update={"starts": dict(zip(players, starts, strict=True)), "places": [*draft.places, *cell_places]}
    )


def _compute_distances(neighbours: Mapping[str, Sequence[str]], start_key: str) -> dict[str, int]:
    """Return the link count from `start_key` to each place reachable in the adjacency list `neighbours`, nearest
    first.
    """
    distances, queue = {start_key: 0}, [start_key]
    for key in queue:
        for neighbour in neighbours[key]:
            if neighbour not in distances:
                distances[neighbour] = distances[key] + 1
                queue.append(neighbour)
    return distances


def _select_capitals(
    neighbours: Mapping[str, Sequence[str]], distances: Mapping[str, Mapping[str, int]], capital_count: int
) -> list[str]:
    """Return `capital_count` keys by farthest-point sampling, avoiding small components and dead ends if possible.

    `neighbours` is the adjacency list, and `distances` gives the distance from each key to each reachable key.
    """
    largest_component = [*max(distances.values(), key=len)]
    well_connected_keys = [key for key in largest_component if len(neighbours[key]) > 1]
    candidates = [*neighbours] if len(largest_component) < capital_count else largest_component
    if len(well_connected_keys) >= 3 * capital_count:
        candidates = well_connected_keys
    capitals = [max(candidates, key=lambda key: sum(distances[key].values()))]
    while len(capitals) < capital_count:
        capitals.append(
            max(candidates, key=lambda key: sorted(distances[key].get(other, len(neighbours)) for other in capitals))
        )
    return capitals[:capital_count]
