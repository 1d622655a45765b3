"""Claims in open play, which are resolved in the order of their answers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision
from engine.rulesets.club.capture import attempt_captures
from engine.rulesets.club.claims import build_claim_decision, list_claimable_places, parse_claimed_places
from engine.rulesets.club.state import Claim, Turn
from engine.rulesets.club.triggers.firing import fire_event_triggers


def spend_answered_claims(turn: Turn, *, is_open: bool) -> list[Decision[list[str]]]:
    """Spend in `turn` the claims that results.yaml answers, in its order, clear the position's claims, and return the
    decisions for those that can still be spent.

    A claim that an earlier one has made illegal is asked for again, under a key such as `claim/again/ann`. Unless
    `is_open`, choices made in advance are applied last. Raise `TurnSuspendedError` if an answer is illegal or a roll is
    pending.
    """
    state, initial_holders = turn.position, dict(turn.position.holders)
    pending_claims, state.claims = _index_claims_by_key(state.claims), []
    for key, answer in turn.results.decisions.items():
        if answer is None or not (claim := pending_claims.pop(key, None)):
            continue
        decision = replace(build_claim_decision(turn, claim), key=key)
        try:
            decision.parse_answer(answer)
        except IllegalAnswerError:
            if _is_answer_stale(turn, answer, initial_holders):
                turn.decide(replace(decision, parse_answer=partial(parse_claimed_places, state)))
                pending_claims[f"{key.rpartition('/')[0]}/again/{claim.player}"] = claim
                continue
        _spend_claim(turn, claim, decision)
    for key, claim in list(pending_claims.items()) if not is_open else ():
        if _can_spend_claim(turn, claim) and (decision := build_claim_decision(turn, claim)).ordered_answer:
            _spend_claim(turn, pending_claims.pop(key), replace(decision, key=key))
    decisions = {
        key: build_claim_decision(turn, claim) for key, claim in pending_claims.items() if _can_spend_claim(turn, claim)
    }
    return [
        replace(decision, key=key, default=decision.ordered_answer or decision.default)
        for key, decision in decisions.items()
    ]


def _index_claims_by_key(claims: list[Claim]) -> dict[str, Claim]:
    """Return the non-zero `claims` by decision key. A later claim never changes the key of an earlier one."""
    claim_counts, claims_by_key = Counter[str](), {}
    for claim in (claim for claim in claims if claim.claims):
        claim_counts[claim.player] += 1
        number = claim_counts[claim.player]
        claims_by_key[f"claim/{number}/{claim.player}" if number > 1 else f"claim/{claim.player}"] = claim
    return claims_by_key


def _is_answer_stale(turn: Turn, answer: object, initial_holders: Mapping[str, str]) -> bool:
    """Return whether the illegal `answer` may have been legal earlier in `turn`: a downfall has occurred, or a place
    that it names has changed holder since `initial_holders`. Return False if it cannot be parsed.
    """
    state = turn.position
    try:
        places = parse_claimed_places(state, answer)
    except IllegalAnswerError:
        return False
    has_downfall = (state.overlords, state.out) != (turn.before.overlords, turn.before.out)
    return has_downfall or any(state.holders.get(place) != initial_holders.get(place) for place in places)


def _can_spend_claim(turn: Turn, claim: Claim) -> bool:
    return claim.player not in turn.position.out and bool(list_claimable_places(turn.position, claim))


def _spend_claim(turn: Turn, claim: Claim, decision: Decision[list[str]]) -> None:
    places = turn.require_answer(turn.decide(decision))
    attempt_captures(turn, dict.fromkeys(places, claim.player), "claim", dict.fromkeys(places, claim.needs))
    fire_event_triggers(turn)
