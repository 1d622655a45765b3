"""Digests of the outcomes of closed turns, and the check that those turns still match them.

Campaigns store their digests permanently, so the input of a digest version must never change. Version 1 hashes the
position as `status` reports it. Version 2 hashes the position itself and the orders. Both hash normalized values and
omit empty, zero and default values, so that a later release can add a key that old campaigns do not use.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

from pydantic import BaseModel

from engine.kernel.armies import ArmyList
from engine.kernel.battles import Battle
from engine.kernel.campaign_record import TurnRecord
from engine.kernel.documents import normalize_raw_value
from engine.kernel.files import OrdersForm
from engine.kernel.name_registry import Immutable
from engine.kernel.position import get_stored_keys, to_stored_dict
from engine.kernel.problems import Problem
from engine.kernel.questions import Decision, Die, Lot
from engine.kernel.ruleset import RuleSet
from engine.kernel.text import slugify
from engine.kernel.turn import Answer
from engine.kernel.turn_execution import TurnResult
from journal.storage.campaign import Campaign
from journal.storage.session import get_session

HISTORY_RULE = "history"

_DIGEST_VERSION = 2
_SETUP_FIELDS = ("campaign", "names", "house", "world", "rules_revision")
"""The fields of a position that come from the set-up. They are not hashed, because their effects show in the other
fields.
"""
_NON_ORDER_FIELDS = {"proclamation", "caretaker", "decisions"}
_SCALAR_TYPES = (str, int, float)
_REMEDY_MESSAGE = "Undo the edit, or run `fasti amend` to see what it changes."
_INTEGER_PATTERN = re.compile(r"\s*([+-]?[0-9]{1,18})(\.0*)?\s*")
_BOOLEAN_SYNONYMS = {"true": "yes", "y": "yes", "on": "yes", "false": "no", "n": "no", "off": "no"}
"""A frozen copy of the kernel's synonyms, so that additions to the kernel cannot change a digest."""
_MAX_SERIALIZED_IMMUTABLES = 50_000
_serialized_immutables: dict[int, tuple[Immutable, Any]] = {}
"""A cache of each recently serialized `Immutable` and its data, keyed by `id`. The stored reference prevents reuse of
the id. Successive positions of a double-blind campaign share thousands of these objects, and many are unhashable.
"""


def build_v1_digest_input(rules: RuleSet[Any, Any], turn: TurnResult[Any, Any]) -> dict[str, Any]:
    """Return the data that a version 1 digest of `turn` hashes: its position as `rules` reports it, and its answers."""
    return {
        "position": _remove_empty_values((rules.digested or rules.status)(turn.after)),
        "answers": _normalize_answers(turn),
    }


def build_v2_digest_input(turn: TurnResult[Any, Any]) -> dict[str, Any]:
    """Return the data that a version 2 digest of `turn` hashes."""
    orders = {
        player: normalized_orders
        for player, order_sheet in turn.order_sheets.items()
        if (normalized_orders := _normalize_orders(order_sheet.orders))
    }
    return {"position": build_v2_position_input(turn.after), "orders": orders, "answers": _normalize_answers(turn)}


def build_v2_position_input(position: Any) -> Any:
    """Return the data of `position` that a version 2 digest hashes."""
    keys = get_stored_keys(position.__class__)
    parts = {keys.get(name, name): value for name, value in vars(position).items()}
    return _serialize_value({key: value for key, value in parts.items() if key not in _SETUP_FIELDS})


def compute_full_digest(v2_input: Any) -> str:
    """Return the version 2 digest of the data `v2_input` with all 64 hexadecimal digits. A closing digest is truncated
    to 24.
    """
    return _hash_data(2, v2_input, digit_count=64)


def compute_v1_digest(rules: RuleSet[Any, Any], turn: TurnResult[Any, Any]) -> str:
    """Return the version 1 digest of `turn` under `rules`, for verifying turns that an earlier release closed."""
    return _hash_data(1, build_v1_digest_input(rules, turn))


def compute_closing_digest(turn: TurnResult[Any, Any]) -> str:
    """Return the digest of `turn` in the current version."""
    return _hash_data(_DIGEST_VERSION, build_v2_digest_input(turn))


def is_digest_match(rules: RuleSet[Any, Any], turn: TurnResult[Any, Any], stored_digest: str | None) -> bool:
    """Return whether the complete `turn` matches `stored_digest`, or False if that is None. Cache a match in the
    session.

    The prefix of `stored_digest` selects the digest version. Only version 1 uses `rules`.
    """
    if stored_digest is None:
        return False
    verified_turn, verified_digest = get_session().verified_digests.get(turn.number, (None, None))
    if verified_turn is turn and verified_digest == stored_digest:
        return True
    if is_match := stored_digest == (
        compute_v1_digest(rules, turn) if stored_digest[:3] == "v1-" else compute_closing_digest(turn)
    ):
        get_session().verified_digests[turn.number] = turn, stored_digest
    return is_match


def get_stored_digest(record: TurnRecord) -> str | None:
    """Return the `closed` digest in the turn.yaml of `record`, or None."""
    metadata = record.metadata.data if record.metadata else None
    raw_digest = metadata.get("closed") if isinstance(metadata, dict) else None
    return slugify(raw_digest) if isinstance(raw_digest, str) else None


def verify_closed_turns(campaign: Campaign) -> Iterator[Problem]:
    """Yield a problem for the first closed turn of `campaign` that no longer matches its digest, if there is one."""
    replay = campaign.replay
    turn_results = replay.turns
    for record in replay.record.turns[: len(turn_results) + (replay.current is None)]:
        if not record.metadata or not (stored_digest := get_stored_digest(record)):
            continue
        turn = turn_results[record.number - 1] if record.number <= len(turn_results) else None
        if mismatch := _describe_mismatch(replay.rules, turn, stored_digest):
            yield record.metadata.create_problem(
                ("closed",), HISTORY_RULE, f"Turn {record.number} was closed, {mismatch}"
            )
            return


def is_newer_digest_version(stored_digest: str) -> bool:
    """Return whether `stored_digest` was written by a later release."""
    version_match = re.match(r"v([0-9]{1,9})-", stored_digest)
    return version_match is not None and int(version_match[1]) > _DIGEST_VERSION


def _describe_mismatch(rules: RuleSet[Any, Any], turn: TurnResult[Any, Any] | None, stored_digest: str) -> str | None:
    """Return the end of a message explaining why `turn` does not match `stored_digest` under `rules`, or None if it
    matches.

    `turn` is None if the campaign now ends before it.
    """
    if is_newer_digest_version(stored_digest):
        return "by a newer Fasti than this one. Upgrade Fasti."
    if turn is None:
        return "but the campaign now ends before it. Undo the edit, or take out the turns after the end."
    if turn.state == "open":
        return "but its results.yaml is gone. Put that back, or run `fasti amend`."
    if turn.problems:
        return f"but it is no longer legal. {_REMEDY_MESSAGE}"
    if turn.state == "waiting":
        return f"but it is now waiting for {', '.join(turn.waiting)}. {_REMEDY_MESSAGE}"
    if not is_digest_match(rules, turn, stored_digest):
        return f"but an edit or an upgrade has changed its outcome. {_REMEDY_MESSAGE}"
    return None


def _hash_data(version: int, data: Any, digit_count: int = 24) -> str:
    return f"v{version}-{hashlib.sha256(_encode_json(data).encode()).hexdigest()[:digit_count]}"


_encode_json = json.JSONEncoder(sort_keys=True, check_circular=False, separators=(",", ":")).encode


def _normalize_answers(turn: TurnResult[Any, Any]) -> dict[str, Any]:
    return {key: _normalize_answer(answer) for key, answer in turn.answers.items() if not _is_implicit_answer(answer)}


def _normalize_orders(orders: OrdersForm) -> dict[str, Any]:
    """Return `orders` as JSON data with its lists sorted. Where the sequence of orders matters, the position reflects
    it.
    """
    order_data = _serialize_value(
        orders.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude=_NON_ORDER_FIELDS)
    )
    sorted_orders = {
        key: sorted(value, key=_build_sort_key) if isinstance(value, list) else value
        for key, value in order_data.items()
    }
    return sorted_orders | ({"decisions": _normalize_value(orders.decisions)} if orders.decisions else {})


def _build_sort_key(item: Any) -> str:
    """Return a sort key for `item` that does not depend on the declaration order of a model's fields."""
    if isinstance(item, dict):
        return " ".join(
            [f"{key}:{value if type(value) is str else _build_sort_key(value)}" for key, value in sorted(item.items())]
        )
    return str(item) if isinstance(item, (str, int)) else _encode_json(item)


def _serialize_value(value: Any) -> Any:
    """Return `value`, a part of a position, as JSON data without its empty entries. The result may share its parts
    with earlier results, so it must not be mutated.
    """
    if isinstance(value, dict):
        return {
            key if isinstance(key, str) else _encode_json(key): serialized_item
            for key, item in value.items()
            if item and (serialized_item := item if type(item) in _SCALAR_TYPES else _serialize_value(item))
        }
    if value is None or isinstance(value, _SCALAR_TYPES):
        return value
    if cached_entry := _serialized_immutables.get(id(value)):
        return cached_entry[1]
    if isinstance(value, set | frozenset):
        return sorted(map(_serialize_value, value), key=_build_sort_key)
    if isinstance(value, list | tuple):
        return [_serialize_value(item) for item in value]
    if isinstance(value, ArmyList):  # Set-up data, mostly text. Its troops are hashed with the position.
        return None
    if isinstance(value, BaseModel):
        return _serialize_value(value.model_dump(mode="json", exclude_defaults=True))
    data = _serialize_value(value.value if isinstance(value, Enum) else to_stored_dict(value))
    if isinstance(value, Immutable):
        if len(_serialized_immutables) >= _MAX_SERIALIZED_IMMUTABLES:
            _serialized_immutables.clear()
        _serialized_immutables[id(value)] = value, data
    return data


def _is_implicit_answer(answer: Answer) -> bool:
    """Return whether `answer` is the one that the rules would apply without an explicit answer.

    Such answers are not hashed, because a later release may ask more questions of this kind.
    """
    question = answer.question
    if not isinstance(question, Decision):
        return False
    implicit_value = question.implicit_answer if question.standing is None else question.standing
    return answer.given_by in ("standing", "unbidden") or (
        implicit_value is not None and _normalize_value(implicit_value) == _normalize_answer(answer)
    )


def _normalize_answer(answer: Answer) -> Any:
    match answer.question:
        case Die() | Lot() as random_question:
            return random_question.parse_answer(answer.value)
        case Battle():
            numeric_fields = _extract_numbers(
                answer.value.model_dump(mode="json", by_alias=True, exclude_defaults=True)
            )
            return {"won-by": answer.value.winner.side} | (_remove_empty_values(numeric_fields) or {})
    return _normalize_value(answer.value)


def _normalize_value(raw_value: Any) -> Any:
    return _remove_empty_values(_normalize_spelling(normalize_raw_value(raw_value)))


def _normalize_spelling(data: Any) -> Any:
    """Return `data` in canonical form. `Nile Delta` equals `nile-delta`, `03` equals `3`, `a, b` equals `[a, b]`, and
    `a` equals `[a]`.
    """
    if isinstance(data, dict):
        return {key: _normalize_spelling(item) for key, item in data.items()}
    if isinstance(data, str) and "," in data:
        data = [part for part in data.split(",") if part.strip()]
    if isinstance(data, list):
        return _normalize_spelling(data[0]) if len(data) == 1 else [_normalize_spelling(item) for item in data]
    if data is None:
        return None
    number_match = _INTEGER_PATTERN.fullmatch(data)
    return int(number_match[1]) if number_match else _BOOLEAN_SYNONYMS.get(slugify(data), slugify(data))


def _extract_numbers(data: Any) -> Any:
    """Return the battle report `data` with every value other than an integer, a boolean or a dict replaced by None."""
    if isinstance(data, dict):
        return {key: _extract_numbers(item) for key, item in data.items()}
    return data if isinstance(data, int) else None


def _remove_empty_values(data: Any) -> Any:
    if isinstance(data, str | int):
        return data
    if isinstance(data, Mapping):
        return {str(key): cleaned_item for key, item in data.items() if (cleaned_item := _remove_empty_values(item))}
    return [_remove_empty_values(item) for item in data] if isinstance(data, list | tuple) else data
