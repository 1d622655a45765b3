"""Writing of order sheets, seals and decisions to the campaign, with a record of the message that supplied each."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from engine.kernel.files import AnswerSource
from engine.kernel.open_rounds import find_answerable_question
from engine.kernel.questions import Decision
from journal.inbox import held_orders
from journal.inbox.ledger import Ledger, Slot, build_slot_key
from journal.inbox.slots import compute_file_digest, get_open_orders_path
from journal.inbox.submission import Submission
from journal.inbox.turn_timing import get_modified_time
from journal.seals import armor, envelopes, lifecycle, pending_answers, secret_store
from journal.seals.envelopes import InvalidSealError
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.results_file import ResultsEditor
from journal.storage.yaml.document import decode_text

ANSWER_ACTION_PREFIX = "Took the answer to"


class OrderWriter:
    """Writer of orders and decisions. A `slot_name` is a player id, for an order sheet, or a decision key.

    Decisions are buffered until `commit_answers`.
    """

    def __init__(self, campaign: Campaign, ledger: Ledger) -> None:
        assert campaign.replay.current
        self.campaign, self.replay, self.turn = campaign, campaign.replay, campaign.replay.current
        self.ledger, self.seal_target = ledger, lifecycle.get_open_target(campaign)
        self._answers: dict[str, Any] = {}
        self._sources: dict[str, AnswerSource | None] = {}
        self._foreign_markers = held_orders.find_missing_orders(campaign, ledger).values()

    def get_slot_key(self, slot_name: str) -> str:
        return build_slot_key(self.turn.number, self.seal_target.key if self.seal_target else "", slot_name)

    def get_slot(self, slot_name: str) -> Slot:
        return self.ledger.slots.get(self.get_slot_key(slot_name)) or Slot()

    def find_latest_date(self, slot_name: str) -> datetime | None:
        """Return the arrival time of the latest submission for `slot_name` in this clone or another, or None if none is
        recorded.
        """
        foreign_dates = [marker.arrived_at for marker in self._foreign_markers if marker.player == slot_name]
        return max(filter(None, [self.get_slot(slot_name).date, *foreign_dates]), default=None)

    def has_foreign_orders(self, player: str) -> bool:
        """Return whether the latest orders of `player` are in another clone."""
        return self.find_latest_date(player) != self.get_slot(player).date

    def is_superseded(self, date: datetime, slot_name: str) -> bool:
        return date < (self.find_latest_date(slot_name) or date)

    def is_reverted(self, date: datetime, slot_name: str) -> bool:
        """Return whether the submission dated `date` is the latest to fill `slot_name`, and the slot's file has since
        been deleted or reverted to an earlier version.
        """
        slot = self.get_slot(slot_name)
        if slot.date != date or self.is_superseded(date, slot_name):
            return False
        if slot_name in self._answers | pending_answers.load_answers(self.campaign):
            return False
        current_digest = compute_file_digest(self._get_slot_path(slot_name))
        return current_digest != slot.digest and current_digest in ["", *slot.previous_digests]

    def has_orders(self, player: str) -> bool:
        return staged_filesystem.is_file(self._get_slot_path(player))

    def read_current_orders(self, player: str) -> str | None:
        """Return the text of the orders that `player` has submitted, or None if they are missing or unreadable."""
        if not self.has_orders(player):
            return None
        data = staged_filesystem.read_file(self._get_slot_path(player))
        try:
            if not self.seal_target:
                return decode_text(data)
            if not (secrets := secret_store.load_secrets(self.campaign, self.seal_target)):
                return None
            return envelopes.decrypt_envelope(
                armor.decode_armor(data), secrets.private_key, self.seal_target, player
            ).orders
        except InvalidSealError, UnicodeDecodeError:
            return None

    def get_receipt(self, player: str) -> str | None:
        return (
            armor.compute_receipt(armor.decode_armor(staged_filesystem.read_file(self._get_slot_path(player))))
            if self.seal_target
            else None
        )

    def validate_seal(self, player: str, ciphertext: bytes | None) -> str | None:
        """Return why the seal `ciphertext` is invalid for `player`, as a sentence predicate, or None if it is valid or
        the private key is unavailable. A `ciphertext` of None means a damaged seal.

        It is decrypted on arrival, while the player can still replace it.
        """
        if ciphertext is None:
            return "is damaged or cut short"
        if not self.seal_target:
            return "cannot be used, since this turn takes no seals"
        if secrets := secret_store.load_secrets(self.campaign, self.seal_target):
            try:
                envelopes.decrypt_envelope(ciphertext, secrets.private_key, self.seal_target, player)
            except InvalidSealError as error:
                return str(error)
        return None

    def is_current_turn_seal(self, player: str, ciphertext: bytes | None) -> bool:
        return bool(
            self.seal_target and secret_store.load_secrets(self.campaign, self.seal_target)
        ) and not self.validate_seal(player, ciphertext)

    def find_newer_orders_file(self, player: str, date: datetime) -> Path | None:
        """Return the path of the orders file of `player` if it bypassed the pipeline and was modified after `date`, and
        otherwise None.
        """
        return path if (path := self._find_external_file(player)) and date < get_modified_time(path) else None

    def write_orders(self, player: str, orders: str | bytes, submission: Submission) -> list[str]:
        """Write `orders`, which is YAML text or a seal, for `player`, record `submission` as their source, and return
        descriptions of the actions.

        Orders that bypassed the pipeline are first backed up to the data directory.
        """
        if path := self._find_external_file(player):
            backup_name = f"set-aside/{compute_file_digest(path)[:12]}/{path.name}"
            secret_store.write_secret_file(self.campaign, backup_name, staged_filesystem.read_file(path))
        replacement_notices = ["These orders replace the earlier ones."] if self.has_orders(player) else []
        self._record_current_digest(player)
        if isinstance(orders, str):
            saved_orders = lifecycle.save_orders(self.campaign, player, orders)
            sealed_notice = f"Sealed as {saved_orders.file}, with the receipt {saved_orders.receipt}."
            actions = [sealed_notice if saved_orders.receipt else f"Wrote {saved_orders.file}."]
        else:
            relative_path = lifecycle.save_seal(self.campaign, self.turn, player, orders).relative_to(
                self.campaign.directory
            )
            actions = [f"Wrote {relative_path.as_posix()}, with the receipt {armor.compute_receipt(orders)}."]
        self.record_orders(player, submission)
        return actions + replacement_notices

    def record_orders(self, player: str, submission: Submission) -> None:
        """Record that `submission` supplied the orders file that `player` now has."""
        self._record_submission_in_slot(player, submission).digest = compute_file_digest(self._get_slot_path(player))

    def enter_answers(
        self, answers: Mapping[str, Any], submission: Submission, source: AnswerSource | None
    ) -> list[str]:
        actions = []
        for key, answer in answers.items():
            if is_secret := key in self._list_secret_keys():
                pending_answers.store_answer(self.campaign, key, answer)
            else:
                self._answers[key] = answer
            self._sources[key] = source
            self._record_submission_in_slot(key, submission)
            actions.append(f"{ANSWER_ACTION_PREFIX} {key}{', in secret' * is_secret}.")
        return actions

    def commit_answers(self, results: ResultsEditor) -> list[str]:
        """Add the buffered answers to `results`, which the caller must save, and return the keys of the secret
        decisions that were revealed.

        Once every pending secret decision has a stored answer, those answers are moved from the pending store to
        `results`.
        """
        stored_answers = pending_answers.load_answers(self.campaign)
        revealed_answers = stored_answers if self._list_secret_keys() <= stored_answers.keys() else {}
        answers = self._answers | revealed_answers
        for key in filter(answers.__contains__, dict.fromkeys([*self.replay.waiting, *answers])):
            if question := find_answerable_question(self.replay.waiting, key):
                self._record_current_digest(key)
                results.set_answer(question, answers[key], self._sources.get(key, "mail"))
        pending_answers.remove_answers(self.campaign, revealed_answers)
        return list(revealed_answers)

    def _list_secret_keys(self) -> set[str]:
        return {
            key for key, question in self.replay.waiting.items() if isinstance(question, Decision) and question.secret
        }

    def _record_submission_in_slot(self, slot_name: str, submission: Submission) -> Slot:
        slot = self.ledger.slots.setdefault(self.get_slot_key(slot_name), Slot())
        slot.identity, slot.channel = submission.identity, submission.channel
        slot.date = slot.date if submission.has_invalid_date else submission.date
        return slot

    def _get_slot_path(self, slot_name: str) -> Path:
        results = self.turn.record.results
        return self.campaign.directory / results.file if results else get_open_orders_path(self.campaign, slot_name)

    def _record_current_digest(self, slot_name: str) -> None:
        slot = self.ledger.slots.setdefault(self.get_slot_key(slot_name), Slot())
        slot.previous_digests = sorted({*slot.previous_digests, compute_file_digest(self._get_slot_path(slot_name))})

    def _find_external_file(self, player: str) -> Path | None:
        path = self._get_slot_path(player)
        return path if compute_file_digest(path) not in ("", self.get_slot(player).digest) else None
