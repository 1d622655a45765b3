"""Secret decisions received by mail, stored in the umpire's data directory until all of them have arrived."""

import json
from collections.abc import Container
from typing import Any

from engine.kernel.documents import Document
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision
from journal.errors import Trouble
from journal.seals import secret_store
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.turn_close import record_received_answers


def load_answers(campaign: Campaign) -> dict[str, Any]:
    """Return the stored answers of `campaign`, by question key, that are still pending and legal.

    Raise `Trouble` if their file is corrupt.
    """
    pending_questions = campaign.replay.waiting
    return {
        key: answer
        for key, answer in _read_stored_answers(campaign).items()
        if _is_legal_answer(pending_questions.get(key), answer)
    }


def store_answer(campaign: Campaign, key: str, answer: Any) -> None:
    """Store `answer` for the question `key` in the data directory of `campaign`, and update the turn's record of
    received answers.

    Raise `Trouble` if the stored answers are corrupt, or the data directory is inside the campaign directory.
    """
    secret_store.write_secret_file(
        campaign, _get_file_name(campaign), json.dumps(_read_stored_answers(campaign) | {key: answer}, indent=2)
    )
    record_received_answers(campaign.directory, campaign.replay.turns[-1], [*_read_stored_answers(campaign)])


def remove_answers(campaign: Campaign, keys: Container[str]) -> None:
    """Delete the stored answers for `keys`, and update the record of received answers in `campaign`.

    These answers are now in results.yaml, so one that is removed from there is asked for again. Raise `Trouble` if the
    stored answers are corrupt.
    """
    stored_answers = _read_stored_answers(campaign)
    if (
        remaining_answers := {key: answer for key, answer in stored_answers.items() if key not in keys}
    ) == stored_answers:
        return
    if remaining_answers:
        secret_store.write_secret_file(campaign, _get_file_name(campaign), json.dumps(remaining_answers, indent=2))
    else:
        staged_filesystem.remove_file(secret_store.get_directory(campaign) / _get_file_name(campaign))
    record_received_answers(campaign.directory, campaign.replay.turns[-1], list(remaining_answers))


def _get_file_name(campaign: Campaign) -> str:
    return f"turn-{len(campaign.replay.complete_turns) + 1:03}-held.json"


def _read_stored_answers(campaign: Campaign) -> dict[str, Any]:
    path = secret_store.get_directory(campaign) / _get_file_name(campaign)
    try:
        return dict(json.loads(staged_filesystem.read_file(path)))
    except FileNotFoundError:
        return {}
    except ValueError, TypeError:
        raise Trouble(f"{path} is damaged. Delete it, and run `fasti mail read --again` on your mail.") from None


def _is_legal_answer(question: object, answer: Any) -> bool:
    try:
        return isinstance(question, Decision) and question.parse_answer(Document.from_data("", answer).data) is not None
    except IllegalAnswerError:
        return False
