"""Previews of the effect of an answer, ruling or house rule change. Nothing is written, and no die is rolled."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from engine.kernel.documents import Document
from engine.kernel.forms import parse_model
from engine.kernel.problems import raise_if_problems
from engine.kernel.replay import Replay
from engine.kernel.turn import Turn
from engine.kernel.turn_execution import TurnResult, apply_rulings
from journal.errors import Trouble
from journal.loader import open_campaign, open_sound
from journal.operations.create_campaign import NewCampaign, build_setup_files
from journal.operations.house_rules import HouseRulesEdit, set_house_rules
from journal.operations.inputs import enter_answer, enter_ruling
from journal.operations.roster import change_settings
from journal.storage.campaign import Campaign
from journal.storage.layout import TURNS_DIRECTORY_NAME
from journal.storage.transactions import open_transaction


@dataclass(frozen=True)
class TurnPreview:
    """The current turn without a proposed change (`was`) and with it (`now`)."""

    was: TurnResult[Any, Any]
    now: TurnResult[Any, Any]


@dataclass(frozen=True)
class HouseRulesPreview(TurnPreview):
    """A `TurnPreview` with the `edit` of the house rules, and the `campaign` that would result."""

    edit: HouseRulesEdit
    campaign: Campaign


def preview_answers(campaign_directory: Path, answers: Mapping[str, Any]) -> TurnPreview:
    """Return the current turn of `campaign_directory` before and after `answers`, played up to the next question.

    `answers` maps question keys to values. Secret answers are only validated, because applying one would reveal the
    others in its round. Nothing is written. Raise `Trouble` if an answer is illegal or is not pending, and `Refused` if
    the campaign is or would become invalid.
    """
    with open_transaction(campaign_directory) as staged_changes:
        replay = open_sound(campaign_directory).replay
        for key, answer in answers.items():
            enter_answer(campaign_directory, key, answer)
        original_turn, questions = replay.turns[-1], [replay.waiting[key] for key in answers if key in replay.waiting]
        is_secret = any(question.secret or question.private for question in questions)
        previewed_turn = (
            original_turn if is_secret else open_campaign(campaign_directory).replay.turns[original_turn.number - 1]
        )
        staged_changes.discard_changes()
    return TurnPreview(original_turn, previewed_turn)


def preview_house_rules(campaign_directory: Path, values: Mapping[str, Any]) -> HouseRulesPreview:
    """Return the effect of `set_house_rules` with `values` on `campaign_directory`, and raise what that raises.

    The rules apply to the whole of the current turn, so they can alter its earlier events. Nothing is written.
    """
    with open_transaction(campaign_directory) as staged_changes:
        edit = set_house_rules(campaign_directory, values)
        campaign = open_campaign(campaign_directory)
        staged_changes.discard_changes()
    old_turn = open_sound(campaign_directory).replay.turns[edit.turn - 1]
    return HouseRulesPreview(old_turn, campaign.replay.turns[edit.turn - 1], edit, campaign)


def preview_new_campaign(
    new_campaign: NewCampaign, settings: Mapping[tuple[str, ...], Any], house_rules: Mapping[str, Any]
) -> Replay[Any, Any]:
    """Return the replay of `new_campaign`, unsealed, with `settings` and `house_rules` applied. It is created in a
    temporary directory.

    Raise what `build_setup_files`, `change_settings` and `set_house_rules` raise for invalid values.
    """
    with TemporaryDirectory(prefix="fasti-preview-") as directory_name:
        (turns_directory := (directory := Path(directory_name)) / TURNS_DIRECTORY_NAME).mkdir()
        for name, text in build_setup_files(replace(new_campaign, sealed=False))[0].items():
            (turns_directory / name).write_text(text, encoding="utf-8")
        change_settings(directory, settings)
        set_house_rules(directory, house_rules)
        return open_campaign(directory).replay


def preview_ruling(campaign_directory: Path, ruling: Mapping[str, Any]) -> TurnPreview:
    """Return the current turn of `campaign_directory` before and after `ruling`, applied as if the turn ended now.

    Nothing is written. Raise `Refused` if the campaign is invalid or the ruling would be illegal, and `Trouble` if the
    campaign is over.
    """
    with open_transaction(campaign_directory) as staged_changes:
        replay = open_sound(campaign_directory).replay
        if not (current_turn := replay.current):
            raise Trouble("The campaign is over, so a ruling can only be added to its last turn.")
        enter_ruling(campaign_directory, ruling)
        staged_changes.discard_changes()
    document = Document.from_data("results.yaml", {"rulings": [dict(ruling)]})
    turn: Turn[Any, Any] = Turn(
        number=current_turn.number,
        before=current_turn.before,
        position=deepcopy(current_turn.after),
        orders={player: replay.rules.orders_form() for player in current_turn.before.players},
        results=parse_model(document, replay.rules.results_form, current_turn.before.names),
        results_location=document.get_location(),
    )
    raise_if_problems(apply_rulings(replay.rules, turn))
    return TurnPreview(
        current_turn, replace(current_turn, after=turn.position, events=[*current_turn.events, *turn.events])
    )
