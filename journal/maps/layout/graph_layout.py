"""A graph layout in which connected nodes are about one unit apart and few edges cross."""

import numpy as np
import shapely

from journal.maps.base_map import GOLDEN_ANGLE
from journal.maps.layout.geometry import Points

MAX_ATTEMPTS = 8


def compute_graph_layout(node_count: int, edges: list[tuple[int, int]]) -> Points:
    """Return a position for each of the `node_count` nodes of the graph with `edges`, rotated so that the longest axis
    is horizontal. Return only the origin if `node_count` is less than 2.
    """
    if node_count < 2:
        return np.zeros((1, 2))
    hop_counts = _compute_hop_counts(node_count, edges)
    node_indices = np.arange(node_count)
    spirals = (
        np.sqrt(node_indices + 1) * np.exp(1j * GOLDEN_ANGLE * node_indices * attempt)
        for attempt in range(1, min(MAX_ATTEMPTS, 2 + 400 // node_count) + 1)
    )
    candidates = [_relax_positions(np.column_stack([spiral.real, spiral.imag]), hop_counts) for spiral in spirals]
    best_candidate = min(candidates, key=lambda points: _count_crossings(points, edges))
    (xx, xy), (_, yy) = np.cov(best_candidate.T)
    angle = np.arctan2(2 * round(xy, 6), round(xx - yy, 6)) / 2
    rotated_points: Points = best_candidate @ np.array(
        [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
    )
    return rotated_points


def _compute_hop_counts(node_count: int, edges: list[tuple[int, int]]) -> Points:
    """Return the matrix of shortest path lengths in the graph with `node_count` nodes and `edges`. Disconnected pairs
    get a finite length based on the maximum.
    """
    hop_counts = np.where(np.eye(node_count), 0, np.inf)
    for first_node, second_node in edges:
        hop_counts[first_node, second_node] = hop_counts[second_node, first_node] = 1
    for intermediate_node in range(node_count):
        hop_counts = np.minimum(hop_counts, hop_counts[:, intermediate_node, None] + hop_counts[intermediate_node])
    return np.where(np.isinf(hop_counts), 0.6 * hop_counts[np.isfinite(hop_counts)].max() + 1, hop_counts)


def _relax_positions(initial_points: Points, hop_counts: Points) -> Points:
    """Return `initial_points` fitted to `hop_counts` by stress majorization, with nodes that are too close then moved
    apart.
    """
    points, off_diagonal = initial_points, 1 - np.eye(len(initial_points))

    def compute_distances() -> Points:
        squared_norms = (points**2).sum(axis=1)
        distance_matrix: Points = np.sqrt(
            np.maximum(squared_norms[:, None] + squared_norms - 2 * points @ points.T, 1e-12)
        )
        return distance_matrix

    def compute_displacement(force: Points) -> Points:
        """Return, for each node, the sum of its offsets from the other nodes weighted by `force`."""
        displacement: Points = points * force.sum(axis=1, keepdims=True) - force @ points
        return displacement

    for power in (1, 2):
        weight = off_diagonal / np.maximum(hop_counts, 1) ** power
        weight /= weight.sum(axis=1, keepdims=True)
        for _ in range(60):
            points = 0.2 * points + 0.8 * (
                weight @ points + compute_displacement(weight * hop_counts / compute_distances())
            )
    for _ in range(60):
        points = points + 0.3 * compute_displacement(off_diagonal * np.maximum(1 / compute_distances() - 1, 0))
    return points


def _count_crossings(points: Points, edges: list[tuple[int, int]]) -> int:
    if not edges:
        return 0
    lines = np.asarray(shapely.linestrings(points[np.array(edges)]))
    return len(shapely.STRtree(lines).query(lines, "crosses")[0])
