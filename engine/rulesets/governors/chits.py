"""The draw of chits, which assigns offices, provinces and the legate who plays each governor's enemies."""

from itertools import cycle
from math import ceil

from engine.kernel.questions import Drawn
from engine.rulesets.governors.events import ChitsDrawn
from engine.rulesets.governors.file_models import Office
from engine.rulesets.governors.state import Front, Post, State, Turn


def count_governorships(player_count: int) -> int:
    return ceil(player_count / 2)


def compute_next_offices(state: State) -> dict[str, Office | None]:
    """Return the office of each player in `state` at the next draw, or None for a player whose office depends on a
    lot.
    """
    claims = {player: _compute_governor_priority(state, player) for player in state.players}
    seat_count = count_governorships(len(claims))

    def resolve_office(claim: tuple[int, int]) -> Office | None:
        if sum(other_claim <= claim for other_claim in claims.values()) <= seat_count:
            return "governor"
        return "legate" if sum(other_claim < claim for other_claim in claims.values()) >= seat_count else None

    return {player: resolve_office(claim) for player, claim in claims.items()}


def draw_chits(turn: Turn) -> None:
    state = turn.position
    offices = compute_next_offices(state)
    tied_players = [player for player, office in offices.items() if office is None]
    office_lot = turn.lot("chits/offices", "Who governs: the first drawn do", tied_players) if tied_players else None
    praetorian_lot = turn.lot(
        "chits/praetorian", "The governors’ provinces", state.world.list_provinces(consular=False)
    )
    consular_lot = turn.lot(
        "chits/consular", "The provinces where the legates serve", state.world.list_provinces(consular=True)
    )
    praetorian_lot, consular_lot = turn.require_answer(praetorian_lot), turn.require_answer(consular_lot)

    provinces_by_governor = dict(zip(_select_governors(offices, office_lot), praetorian_lot.order, strict=False))
    enemy_lot = turn.require_answer(
        turn.lot("chits/enemies", "The provinces whose enemies the legates play", [*provinces_by_governor.values()])
    )
    legates = [player for player in state.players if player not in provinces_by_governor]
    posts = {player: Post("governor", province) for player, province in provinces_by_governor.items()}
    posts |= {
        player: Post("legate", consular_province, opposed_province)
        for player, consular_province, opposed_province in zip(legates, cycle(consular_lot.order), enemy_lot.order)
    }

    state.posts, state.legions, state.war_dice = {player: posts[player] for player in state.players}, {}, {}
    for player in provinces_by_governor:
        state.terms[player] += 1
    turn.emit(ChitsDrawn(posts=dict(state.posts), offices=office_lot, lots=(praetorian_lot, consular_lot, enemy_lot)))


def list_fronts(state: State) -> list[Front]:
    """Return a `Front` for each province in `state` where a Roman faces an opponent, the praetorian ones first.

    Consular provinces are included only under the house rule `consular_wars`. If several legates share one, the first
    of them commands.
    """
    governors = {state.posts[player].province: player for player in state.list_office_holders("governor")}
    legates = {post.opposes: player for player, post in state.posts.items() if post.opposes}
    fronts_by_province = {
        province: Front(province, governor, legates[province])
        for province, governor in governors.items()
        if province in legates
    }
    if state.house.consular_wars:
        for opposed_province, legate in legates.items():
            consular_province = state.posts[legate].province
            fronts_by_province.setdefault(
                consular_province, Front(consular_province, legate, governors[opposed_province])
            )
    return list(fronts_by_province.values())


def _compute_governor_priority(state: State, player: str) -> tuple[int, int]:
    """Return the sort key of `player` for a governorship in `state`, where the lowest keys win.

    Players who did not govern last year sort first, with ties broken by fewest terms. A new player with a configured
    `office` sorts before all others as a governor, or after them as a legate.
    """
    post = state.posts.get(player)
    if post is None and (office := state.campaign.players[player].office):
        return (-1 if office == "governor" else 2), 0
    return int(post is not None and post.office == "governor"), state.terms[player]


def _select_governors(offices: dict[str, Office | None], lot: Drawn | None) -> list[str]:
    certain_governors = [player for player, office in offices.items() if office == "governor"]
    governors = [*certain_governors, *(lot.order if lot else ())][: count_governorships(len(offices))]
    return [player for player in offices if player in governors]
