"""The pairing of a round's players, as a minimum-cost matching with fair byes and no needless rematch."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations

from engine.rulesets.club.state import State

type Pair = frozenset[str]
"""Two players who meet, or one player who has a bye."""


class PairingPlanner:
    """The best pairing of the players who are still unpaired, which is updated as pairs are fixed.

    A pairing is *fair* if no other has fewer byes, gives them to players who have had fewer, or (under
    `rematches: no`) repeats fewer of last turn's pairs. The plan is the fair pairing that best meets the preferences
    of `_list_preference_costs`.
    """

    def __init__(self, state: State, order: Sequence[str], get_distance: Callable[[str, str], int]) -> None:
        self._state, self._get_distance = state, get_distance
        self.unpaired_players = list(dict.fromkeys((*order, *state.survivors)))
        pairs = [(player,) for player in self.unpaired_players] + [
            pair
            for pair in combinations(self.unpaired_players, 2)
            if state.is_hostile(*pair) and not {*order}.isdisjoint(pair)
        ]
        fairness_costs = {frozenset(pair): self._list_fairness_costs(pair) for pair in pairs}
        self._repeats = {pair: costs[-1] for pair, costs in fairness_costs.items()}
        self._fairness_costs = _flatten_costs(fairness_costs)
        # Distinct powers of two make the optimum unique, so a replay cannot depend on how networkx breaks ties.
        self._plan_costs = _flatten_costs(
            {
                frozenset(pair): (*fairness_costs[frozenset(pair)], *self._list_preference_costs(pair), 1 << index)
                for index, pair in enumerate(pairs)
            }
        )
        self._plan = _find_cheapest_pairing(self.unpaired_players, self._plan_costs)

    def get_planned_opponent(self, player: str) -> str | None:
        """Return the opponent of the unpaired `player` in the plan, or None if the plan gives them a bye."""
        return next(iter(self._get_planned_pair(player) - {player}), None)

    def list_fair_opponents(self, player: str) -> list[str]:
        """Return the unpaired players whom `player` can meet in some fair pairing."""
        return [
            opponent
            for opponent in self.unpaired_players
            if opponent != player and self._is_fair_pair(player, opponent)
        ]

    def fix_pair(self, player: str, opponent: str) -> None:
        """Remove `player` and `opponent` from the unpaired players, and update the plan."""
        pair = frozenset((player, opponent))
        self.unpaired_players = [candidate for candidate in self.unpaired_players if candidate not in pair]
        if pair in self._plan:
            self._plan.remove(pair)
        else:
            self._plan = _find_cheapest_pairing(self.unpaired_players, self._plan_costs)

    def _get_planned_pair(self, player: str) -> Pair:
        return next(pair for pair in self._plan if player in pair)

    def _is_fair_pair(self, player: str, opponent: str) -> bool:
        pair, costs = frozenset((player, opponent)), self._fairness_costs
        if pair not in costs or self._repeats[pair] > sum(self._repeats[planned_pair] for planned_pair in self._plan):
            return False
        displaced_pairs = {self._get_planned_pair(player), self._get_planned_pair(opponent)}
        displaced_players = frozenset[str]().union(*displaced_pairs) - pair
        swap_cost = costs[pair] + costs.get(displaced_players, sum(costs[frozenset([p])] for p in displaced_players))
        if swap_cost == sum(map(costs.__getitem__, displaced_pairs)):
            return True
        pairing = _find_cheapest_pairing([other for other in self.unpaired_players if other not in pair], costs)
        return sum(map(costs.__getitem__, (pair, *pairing))) == sum(map(costs.__getitem__, self._plan))

    def _list_fairness_costs(self, players: tuple[str, ...]) -> tuple[int, int, int]:
        """Return the bye count, the earlier byes and the repeat count of `players`, a pair or one player with a bye."""
        state = self._state
        if len(players) == 1:
            return 1, state.byes.get(players[0], 0), 0
        return 0, 0, not state.house.challenge.rematches and state.last_opponents.get(players[0]) == players[1]

    def _list_preference_costs(self, players: tuple[str, ...]) -> tuple[int, ...]:
        """Return the costs of `players`, a pair or one player with a bye, that rank fair pairings, most significant
        first.
        """
        state, rules = self._state, self._state.house.challenge
        is_nearest_preferred = state.has_map and rules.pairings == "chosen"
        is_off_schedule = not is_nearest_preferred and not _is_in_round_robin(state, players)
        if len(players) == 1:
            is_swiss = rules.pairings == "swiss"
            lead = state.compute_score(players[0]) - min(map(state.compute_score, state.survivors)) if is_swiss else 0
            return 0, lead, is_off_schedule, self.unpaired_players[::-1].index(players[0]), 0
        meeting_count = state.meeting_counts.get(build_meeting_key(players), 0)
        score_gap = (
            state.compute_score(players[0]) - state.compute_score(players[1]) if rules.pairings == "swiss" else 0
        )
        return (
            0 if is_nearest_preferred and rules.rematches else meeting_count,
            score_gap**2,
            is_off_schedule,
            0,
            self._get_distance(*players) if is_nearest_preferred else 0,
        )


def build_meeting_key(players: Iterable[str]) -> str:
    """Return the key of `players` in `State.meeting_counts`."""
    return "/".join(sorted(players))


def _is_in_round_robin(state: State, players: tuple[str, ...]) -> bool:
    """Return whether the circle method's round-robin schedule has `players`, a pair or one player with a bye, in the
    current turn of `state`.

    Preferring that schedule prevents early rounds from forcing a rematch in later ones.
    """
    circle_size = (len(state.survivors) - 1) | 1
    indexes = [index for player in players if (index := state.survivors.index(player)) < circle_size]
    return bool(indexes) and (indexes[0] + indexes[-1] + state.turn_number + 1) % circle_size == 0


def _flatten_costs(costs: Mapping[Pair, tuple[int, ...]]) -> dict[Pair, int]:
    """Return `costs` as integers, such that sums of them compare as the tuples' sums do lexicographically."""
    radixes = [sum(column) + 1 for column in zip(*costs.values(), strict=True)]
    flat_costs = dict.fromkeys(costs, 0)
    for index, radix in enumerate(radixes):
        flat_costs = {pair: cost * radix + costs[pair][index] for pair, cost in flat_costs.items()}
    return flat_costs


def _find_cheapest_pairing(players: Sequence[str], costs: dict[Pair, int]) -> set[Pair]:
    """Return the partition of `players` into keys of `costs` that has the least total cost."""
    import networkx  # Deferred: it is slow to import, and only challenges use it.

    graph: networkx.Graph[str] = networkx.Graph()
    for first_player, second_player in combinations(players, 2):
        if (pair := frozenset((first_player, second_player))) in costs:
            saving = costs[frozenset([first_player])] + costs[frozenset([second_player])] - costs[pair]
            graph.add_edge(first_player, second_player, weight=saving)
    pairs = {frozenset(edge) for edge in networkx.max_weight_matching(graph)}
    return pairs | {frozenset([player]) for player in set(players).difference(*pairs)}
