"""Verification of a sealed turn's key, commitment, orders and dice."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine.kernel.battles import Battle, get_report_key
from engine.kernel.documents import Document
from engine.kernel.problems import KeyPath, Problem, Refused
from engine.kernel.questions import Die, Lot
from engine.kernel.text import quote_value
from engine.kernel.turn import Answer
from engine.kernel.turn_execution import TurnResult
from journal.seals import dice, envelopes
from journal.seals.decryption import (
    DecryptedSeal,
    decrypt_first_seals,
    decrypt_seals,
    get_player_nonces,
    get_seal_target,
)
from journal.seals.seal_file import SealForm, parse_seal_file
from journal.storage.campaign import Campaign
from journal.storage.yaml.document import parse_document
from journal.storage.yaml.emitter import format_inline_yaml

type AnyTurn = TurnResult[Any, Any]
RULE_ID = "seal"


def verify_turn(campaign: Campaign, turn: AnyTurn) -> Iterator[Problem]:
    """Yield the problems with the seal.yaml, sealed orders and dice of `turn` in `campaign`. Each stage is verified
    only if the earlier ones have no problems.
    """
    try:
        seal = parse_seal_file(turn.record)
    except Refused as error:
        yield from (
            _create_problem(problem.file, turn, problem.message, problem.line, problem.column)
            for problem in error.problems
        )
        return
    if not seal or not seal.commitment:
        yield from _verify_no_seed_sources(turn)
    if not seal:
        message = "This turn has no seal.yaml, so nobody can open this. Put seal.yaml back, or take this out."
        yield from (_create_problem(file, turn, message) for file in turn.record.seals.values())
    elif seal_file_errors := list(_verify_seal_file(campaign, turn, seal)):
        assert turn.record.seal
        yield from (turn.record.seal.create_problem((key,), RULE_ID, message) for key, message in seal_file_errors)
    elif seal.private_key and turn.state != "open":
        seals = decrypt_seals(campaign, turn, get_seal_target(campaign, turn, seal), seal.private_key)
        problems = [*_verify_receipts(turn, seal, seals)] or [
            *_verify_orders(turn, seals),
            *_find_unused_exemptions(turn),
        ]
        yield from problems
        if seal.seed and not problems:
            yield from verify_dice(
                turn, dice.create_draw_factory(seal.seed, get_player_nonces(campaign, turn, seal, seals).values())
            )


def get_exempted_dice(turn: AnyTurn) -> dict[str, str]:
    """Return the reason for each die that a ruling of `turn` exempts, by question key."""
    return {ruling.exempt.die: ruling.why for ruling in turn.results.rulings if ruling.exempt and ruling.exempt.die}


def get_exempted_players(turn: AnyTurn) -> dict[str, str]:
    return {
        ruling.exempt.player: ruling.why for ruling in turn.results.rulings if ruling.exempt and ruling.exempt.player
    }


def get_random_answers(turn: AnyTurn) -> dict[str, Answer]:
    """Return the answers of `turn` to all dice and lots, regardless of `sources`, and to battles resolved by dice."""
    return {
        key: answer
        for key, answer in turn.answers.items()
        if isinstance(answer.question, Die | Lot) or (isinstance(answer.question, Battle) and answer.source == "diced")
    }


def verify_dice(turn: AnyTurn, draw_factory: dice.DrawFactory) -> Iterator[Problem]:
    """Yield a problem for each non-exempt random answer in `turn` that differs from what `draw_factory` produces."""
    exemptions = get_exempted_dice(turn)
    for key, answer in get_random_answers(turn).items():
        question = answer.question
        assert turn.record.results and isinstance(question, Die | Lot | Battle)
        expected_value = question.roll_answer(draw_factory(key))
        if key not in exemptions and not _is_expected_roll(turn, answer, expected_value):
            report_keys = [get_report_key(report) for report in turn.results.battles]
            key_path: KeyPath = ("battles", report_keys.index(key)) if isinstance(question, Battle) else ("dice", key)
            hint = _format_exemption_hint("die", key)
            message = f"The turn's seed gives {format_inline_yaml(expected_value)} for {key}. Put that back, or {hint}."
            yield turn.record.results.create_problem(key_path, RULE_ID, message)


def find_first_difference(plaintext_sheet: Document, sealed_text: str) -> KeyPath | None:
    """Return the first key path at which `plaintext_sheet` and `sealed_text` differ, or None if they are equivalent.

    Comments and layout are ignored. Two unparsable sheets are equivalent, since either can only be struck. If only one
    is unparsable, the path is empty.
    """
    sealed_sheet = parse_document(sealed_text.encode(), plaintext_sheet.file)
    if plaintext_sheet.problems or sealed_sheet.problems:
        return None if plaintext_sheet.problems and sealed_sheet.problems else ()
    return _find_difference(plaintext_sheet.data or None, sealed_sheet.data or None)


def _find_difference(first_value: Any, second_value: Any) -> KeyPath | None:
    if first_value == second_value:
        return None
    if isinstance(first_value, list) and isinstance(second_value, list):
        first_value, second_value = dict(enumerate(first_value)), dict(enumerate(second_value))
    if isinstance(first_value, dict) and isinstance(second_value, dict):
        for key in first_value | second_value:
            if (subpath := _find_difference(first_value.get(key), second_value.get(key))) is not None:
                return (key, *subpath)
    return ()


def _is_expected_roll(turn: AnyTurn, answer: Answer, expected_value: Any) -> bool:
    if isinstance(answer.question, Die | Lot):
        return answer.question.parse_answer(answer.value) == answer.question.parse_answer(
            Document.from_data("", expected_value).data
        )
    expected_report = type(answer.value).model_validate(
        Document.from_data("", expected_value).data, context=turn.before.names
    )
    return bool(expected_report.model_dump(exclude={"report"}) == answer.value.model_dump(exclude={"report"}))


def _create_problem(file: str, turn: AnyTurn, message: str, line: int = 1, column: int = 1) -> Problem:
    return Problem(file, line, column, RULE_ID, message, turn.number)


def _format_exemption_hint(subject_kind: str, subject_id: str) -> str:
    ruling = f"{{why: YOUR REASON, exempt: {{{subject_kind}: {subject_id}}}}}"
    return f"overrule it in results.yaml, under `rulings`, with {ruling}"


def _verify_no_seed_sources(turn: AnyTurn) -> Iterator[Problem]:
    for key, source in turn.results.sources.items():
        if source == "seed" and turn.record.results:
            message = f"{quote_value(key)} is said to come from the seed, but no seal.yaml of this turn commits to one."
            yield turn.record.results.create_problem(("sources", key), RULE_ID, message)


def _verify_seal_file(campaign: Campaign, turn: AnyTurn, seal: SealForm) -> Iterator[tuple[str, str]]:
    """Yield a seal.yaml key and an error message for each value in `seal` that is missing or inconsistent."""
    campaign_id = campaign.replay.campaign.id
    if not campaign_id:
        yield "key", "Seals are tied to the campaign's `id`, and campaign.yaml has none. Put it back."
    elif seal.seed and dice.compute_commitment(campaign_id, turn.number, seal.seed) != seal.commitment:
        yield "seed", "This is not the seed that the turn committed to, or the campaign's `id` has been changed."
    if not envelopes.is_public_key(seal.key):
        yield "key", "This is not an age public key. Put it back as it was."
    elif seal.private_key and envelopes.derive_public_key(seal.private_key) != seal.key:
        yield "private_key", "This is not the private key of the public key above."
    if seal.first_lock and not envelopes.derive_public_key(seal.first_lock.private_key):
        yield "first_lock", "This is not an age private key. Put it back as it was."
    elif seal.first_lock:
        actual_receipts = {
            player: decrypted_seal.receipt
            for player, decrypted_seal in decrypt_first_seals(campaign, turn, seal).items()
        }
        if actual_receipts != seal.first_lock.receipts:
            yield "first_lock", "The seals in first-seals/ are not those with these receipts. Put them back."
    if turn.state != "open" and not seal.private_key:
        yield "key", "This turn was locked with its seals unopened. Take results.yaml away, and run `fasti lock`."
    elif seal.commitment and not (seal.seed or seal.seed_lost) and _is_past_turn(campaign, turn):
        yield "commitment", "This turn is over, but its seed is not here. Put it back, or run `fasti keys --publish`."


def _is_past_turn(campaign: Campaign, turn: AnyTurn) -> bool:
    later_records = campaign.replay.record.turns[turn.number :]
    return turn.state == "complete" and bool(
        turn.metadata.closed or any(record.results or record.seal for record in later_records)
    )


def _verify_receipts(turn: AnyTurn, seal: SealForm, seals: Mapping[str, DecryptedSeal]) -> Iterator[Problem]:
    assert turn.record.seal
    for player in seal.receipts.keys() - seals.keys():
        message = f"The seal with this receipt was in at the lock, and is gone. Put orders/{player}.age back."
        yield turn.record.seal.create_problem(("receipts", player), RULE_ID, message)
    for player, decrypted_seal in seals.items():
        if player not in seal.receipts:
            message = "This seal was not in at the lock. Take it out. To let late orders in, write them plainly, and"
            yield _create_problem(decrypted_seal.file, turn, f"{message} {_format_exemption_hint('player', player)}.")
        elif decrypted_seal.receipt != seal.receipts[player]:
            message = f"This is not the seal that was in at the lock, whose receipt was {seal.receipts[player]}."
            yield _create_problem(decrypted_seal.file, turn, f"{message} Put that one back.")


def _verify_orders(turn: AnyTurn, seals: Mapping[str, DecryptedSeal]) -> Iterator[Problem]:
    for player in set(turn.record.senders) - get_exempted_players(turn).keys():
        plaintext_sheet, seal = turn.record.orders.get(player), seals.get(player)
        remedy = _format_exemption_hint("player", player)
        if plaintext_sheet and not (seal and seal.envelope):
            reason = f"their seal {seal.error}" if seal else "they were never sealed"
            yield _create_problem(
                plaintext_sheet.file, turn, f"These orders cannot be proved: {reason}. Take them out, or {remedy}."
            )
        elif seal and seal.envelope and not plaintext_sheet:
            message = f"The orders in this seal belong beside it, in {player}.yaml. Put them back, or {remedy}."
            yield _create_problem(seal.file, turn, message)
        elif (
            plaintext_sheet
            and seal
            and seal.envelope
            and (key_path := find_first_difference(plaintext_sheet, seal.envelope.orders)) is not None
        ):
            yield plaintext_sheet.create_problem(
                key_path, RULE_ID, f"This is not what was sealed. Put it back as it was, or {remedy}."
            )


def _find_unused_exemptions(turn: AnyTurn) -> Iterator[Problem]:
    for index, ruling in enumerate(turn.results.rulings):
        die = ruling.exempt and ruling.exempt.die
        if die and turn.record.results and turn.state == "complete" and not turn.problems and die not in turn.answers:
            message = f"No die called {quote_value(die)} was rolled this turn, so there is none to exempt."
            yield turn.record.results.create_problem(("rulings", index, "exempt", "die"), "ruling", message)
