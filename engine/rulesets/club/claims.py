"""Claims, which battles earn and players spend on places."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from typing import Any

from engine.kernel.forms import CommaList, PlaceId, parse_answer_as
from engine.kernel.menus import Constraint, Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, parse_keyword
from engine.kernel.revisions import Revision
from engine.kernel.text import format_count
from engine.rulesets.club.amounts import require_claims
from engine.rulesets.club.capture import attempt_captures, get_capture_chance
from engine.rulesets.club.state import Claim, State, Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.dice import ALWAYS, NEVER, create_unique_key
from engine.toolkit.orders import OrderKind


def get_claim_price(state: State, place: str) -> int:
    """Return the number of claims that `place` costs in `state`: its `price` trait, or else the house rules' price for
    a held or a neutral place.
    """
    rules = state.house.capture
    return int(state.get_trait(place, "price") or (rules.price if place in state.holders else rules.neutral_price))


def list_claimable_places(state: State, claim: Claim, claimed_places: Collection[str] = ()) -> list[str]:
    """Return the places that `claim` can buy in `state` after buying `claimed_places`, by descending worth per claim,
    then neutral places first, then nearest to home.
    """
    if not state.has_map and state.rules_revision >= Revision.RELEASE_2:
        return []
    rules, player = state.house.capture, claim.player
    owned_places = {
        place for place, holder in state.holders.items() if state.get_faction(holder) == state.get_faction(player)
    } | {*claimed_places}
    base_places = state.get_base_places(player) | owned_places

    def has_eligible_holder(place: str) -> bool:
        holder = state.holders.get(place)
        if holder is None or claim.against is None:
            return holder is None and (claim.against is None or {"neutral", "anyone"} & {*rules.claim_from} != set())
        is_loser_side = state.get_faction(holder) == state.get_faction(claim.against)
        return "anyone" in rules.claim_from or ("loser" in rules.claim_from and is_loser_side)

    remaining_claims = claim.claims - sum(get_claim_price(state, place) for place in claimed_places)
    candidates = [
        place
        for place, neighbours in state.world.neighbours.items()
        if (not rules.touching or not owned_places or not base_places.isdisjoint(neighbours))
        and place not in owned_places
        and has_eligible_holder(place)
        and state.is_target(player, place)
        and get_claim_price(state, place) <= remaining_claims
        and get_capture_chance(state, place, claim.needs) != NEVER
    ]
    distances = state.world.get_distances(state.home(player) or next(iter(state.world.places)))
    return sorted(
        candidates,
        key=lambda place: (
            -state.worth(place) / get_claim_price(state, place),
            place in state.holders,
            distances.get(place, 0),
        ),
    )


def spend_claims(turn: Turn, *, has_free_claims: bool = True) -> None:
    """Ask all claimants in one round of `turn` which places they claim, attempt the captures, and clear the position's
    claims.

    Larger claims are resolved first. A player is asked again if a chosen place has changed holder. `has_free_claims`
    adds each player's `capture.free_claims`. Raise `TurnSuspendedError` if an answer is pending.
    """
    state = turn.position
    free_claims = [
        Claim(player, require_claims(turn, "free", state.house.capture.free_claims, Moment(player=player)))
        for player in state.survivors
        if has_free_claims
    ]
    pending_claims, state.claims = [claim for claim in (*state.claims, *free_claims) if claim.claims], []
    pending_claims.sort(key=lambda claim: (-claim.claims, len(state.list_owned_places(claim.player))))
    while pending_claims := [
        claim for claim in pending_claims if claim.player not in state.out and list_claimable_places(state, claim)
    ]:
        choices = turn.need_all(
            {index: turn.decide(build_claim_decision(turn, claim)) for index, claim in enumerate(pending_claims)}
        )
        previous_holders, repeated_claims = dict(state.holders), []
        for index, places in choices.items():
            if any(state.holders.get(place) != previous_holders.get(place) for place in places):
                repeated_claims.append(pending_claims[index])
            else:
                attempt_captures(
                    turn,
                    dict.fromkeys(places, pending_claims[index].player),
                    "claim",
                    dict.fromkeys(places, pending_claims[index].needs),
                )
        pending_claims = repeated_claims


def _select_affordable_places(state: State, claim: Claim, preferences: Sequence[str] | None = None) -> list[str]:
    """Return the places that `claim` can buy in `state`, selected greedily in the order of `preferences`, or of
    `list_claimable_places` if that is None.
    """
    selected_places: list[str] = []
    while available_places := list_claimable_places(state, claim, selected_places):
        if not (
            next_place := next(
                (
                    place
                    for place in (available_places if preferences is None else preferences)
                    if place in available_places
                ),
                None,
            )
        ):
            break
        selected_places.append(next_place)
    return selected_places


def parse_claimed_places(state: State, answer: Any) -> list[str]:
    """Return the places that `answer` lists, whether or not they can be claimed, or `[]` if it is empty or `none`.

    Raise `IllegalAnswerError` if it is malformed or names a place that `state` lacks.
    """
    if parse_keyword(answer) == "none" or not answer:
        return []
    return parse_answer_as(CommaList[PlaceId], answer, "List the places, or answer `none`.", state.names)


def build_claim_decision(turn: Turn, claim: Claim) -> Decision[list[str]]:
    state, player = deepcopy(turn.position), claim.player
    available_places, budget_text = (
        list_claimable_places(state, claim),
        f"{format_count(claim.claims, 'claim')} to spend",
    )
    text = f"What {state.format_clause(player, 'claims')}, with {budget_text}"

    def parse_answer(answer: Any) -> list[str]:
        requested_places = parse_claimed_places(state, answer)
        if invalid_places := [
            place
            for place in requested_places
            if place not in _select_affordable_places(state, claim, requested_places)
        ]:
            choices = state.place_names(available_places, "or")
            place_name = state.place_name(invalid_places[0])
            raise IllegalAnswerError(f"You cannot claim {place_name} with {budget_text}. You can start with {choices}.")
        return _select_affordable_places(state, claim, requested_places)

    def build_menu() -> Menu:
        options = [_build_claim_option(state, claim, place) for place in available_places] + [
            Option(label="Claim nothing", value="none")
        ]
        return Menu([Section(text, options)], {"claims": Constraint(claim.claims, f"You have only {budget_text}.")})

    return Decision(
        key=create_unique_key(turn, "claim", player),
        text=text,
        rule="capture",
        player=player,
        parse_answer=parse_answer,
        menu=build_menu,
        options=available_places,
        default=_select_affordable_places(state, claim),
        ordered_answer=_select_affordable_places(state, claim, turn.orders[player].claims) or None,
    )


def _build_claim_option(state: State, claim: Claim, place: str) -> Option:
    cost, chance = get_claim_price(state, place), get_capture_chance(state, place, claim.needs)
    terms = [format_count(cost, "claim")] * (cost > 1) + [f"on {chance}"] * (chance != ALWAYS)
    label = f"Claim {state.place_name(place)}" + f" ({', '.join(terms)})" * bool(terms)
    return Option(label=label, value=place, listed=True, uses={"claims": cost}, to=place)


class ClaimPreferenceOrder(OrderKind[State, str]):
    """An order that lists in advance the places to claim, which saves a round of mail."""

    key, rule, title = "claims", "capture", "If you earn a claim"
    note = "First choice first. If you can have none of these, you will be asked."

    def get_prohibition(self, state: State, player: str) -> str | None:
        uses_claims = state.house.capture_method == "claims" or state.house.capture.free_claims
        return None if uses_claims else f"No {state.words.place} is taken by a claim in this campaign."

    def candidates(self, state: State, player: str) -> list[str]:
        claims = [Claim(player, 99, opponent) for opponent in state.players]
        return list(dict.fromkeys(place for claim in claims for place in list_claimable_places(state, claim)))

    def english(self, state: State, player: str, order: str) -> str:
        return f"Claim {state.place_name(order)}"

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        verbs = ("claim", "i claim", "ill claim", "i take", "ill take", "i want")
        return [(f"if i win {verb} {{place:place}}", "{place}") for verb in verbs]

    def places(self, state: State, player: str, order: str) -> tuple[str, None]:
        return order, None

    def is_secret(self, state: State) -> bool:
        return True
