"""The public Python API. Most functions take the campaign directory and return a typed report. None of them prints.

A function raises `Refused` if the campaign's files or the submitted data are invalid, and `Trouble` for any other
failure that the user can fix. See docs/api.md.

Each name is imported on first use (PEP 562), so that `check` and `status` load no site, mail, git or map libraries.
To export a name, add it to the imports, which type checkers read, and to `_NAMES_BY_MODULE`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.kernel.problems import FastiError, Problem, Refused
    from engine.kernel.schedule_config import get_order_limit_key
    from engine.kernel.umpire_cover import get_covered_viewer
    from journal.errors import BadArgument, Trouble
    from journal.github.review import Review, review_pull_request
    from journal.hidden.archive import WrongKeyError
    from journal.hidden.record_keys import MissingKeyError
    from journal.hosts.base import Deployment, ExistingSiteError
    from journal.inbox.channel import OutgoingMessage
    from journal.inbox.delivery import Delivery, MessageDelivery
    from journal.inbox.history import SubmissionSummary
    from journal.inbox.reports import MessageReport, Reading, UnresolvedMessage
    from journal.loader import open_campaign, open_sound
    from journal.mail.battles.pending_reports import ReportedBattle
    from journal.mail.config import MailConfig
    from journal.maps.background_image import load_background_image
    from journal.maps.editor_basemap import render_editor_basemap
    from journal.next_actions import NextAction
    from journal.operations.advance import AdvanceResult, PrivateNotice, advance, iter_private_notices
    from journal.operations.amend import AmendResult, amend
    from journal.operations.amendment_preview import AmendmentPreview, TurnEffect, preview_amendment
    from journal.operations.automatic_answers import Cover, EnteredAnswer, roll_battle
    from journal.operations.battle_reports import accept_battle_report, battle_reports
    from journal.operations.bot_players import load_bot_players
    from journal.operations.build import BuildResult, build
    from journal.operations.campaign_library import (
        RecentCampaign,
        choose_campaign_directory,
        get_library_directory,
        list_recent_campaigns,
        record_recent_campaign,
    )
    from journal.operations.campaign_time import parse_campaign_time
    from journal.operations.compensation import CompensationResult, make_up
    from journal.operations.concurrency import StaleStateError, run_if_unchanged
    from journal.operations.corrections import (
        Correction,
        CorrectionPreview,
        accept_edits,
        apply_correction,
        compensate_for_correction,
        list_current_rulings,
        load_rewound_campaign,
        preview_correction,
        withdraw_ruling,
    )
    from journal.operations.create_campaign import (
        CreateCampaignResult,
        NewCampaign,
        build_campaign_setup,
        found,
        is_campaign_directory,
        raise_if_campaign_exists,
    )
    from journal.operations.demonstration import create_demonstration
    from journal.operations.discord_setup import (
        DiscordStatus,
        get_discord_status,
        link_discord_user,
        save_discord_token,
        set_discord_channel,
    )
    from journal.operations.dry_run import (
        HouseRulesPreview,
        TurnPreview,
        preview_answers,
        preview_house_rules,
        preview_new_campaign,
        preview_ruling,
    )
    from journal.operations.file_editor import read_file, rewrite_file
    from journal.operations.game_catalog import GameDescriptor, build_sample_replay, list_games
    from journal.operations.host_setup import connect_host, get_key_page_urls, verify_host_access
    from journal.operations.hosting import (
        HostingStatus,
        check_published_site,
        create_site_archive,
        get_hosting_status,
        set_remote_url,
    )
    from journal.operations.house_rules import (
        HouseRulesEdit,
        get_current_house_rules,
        parse_house_rules,
        set_house_rules,
    )
    from journal.operations.inputs import (
        EnterAnswerResult,
        EnterOrdersResult,
        EnterRulingResult,
        change_house_rules,
        enter_answer,
        enter_battle,
        enter_orders,
        enter_ruling,
    )
    from journal.operations.key_distribution import format_recovery_key
    from journal.operations.keys import (
        BackupResult,
        KeysResult,
        RekeyResult,
        back_up_keys,
        find_keys,
        publish_seeds,
        rekey,
        restore_keys,
    )
    from journal.operations.mail_export import (
        WriteMailResult,
        render_draft,
        send_mail,
        waiting_mail,
        write_mail,
        write_note,
    )
    from journal.operations.mail_fetch import (
        MailAccount,
        fetch_mail,
        fetch_messages,
        get_mail_account,
        require_mail_logins,
        save_mail_password,
        verify_mail_account,
    )
    from journal.operations.mail_import import accept_reading, dismiss_mail, read_mail, unresolved_mail
    from journal.operations.map_draft import MapDraft, get_initial_board
    from journal.operations.map_editor import (
        MapValidationResult,
        detect_map_borders,
        has_campaign_started,
        load_map_draft,
        prepare_map_picture,
        save_map,
        simulate_map_balance,
        validate_map_draft,
    )
    from journal.operations.map_import import MapImportResult, convert_map_file, import_map
    from journal.operations.map_import.model import ImportedMap
    from journal.operations.next_actions import get_next_actions
    from journal.operations.order_inspection import OrdersInspection, inspect_orders
    from journal.operations.page_fragments import (
        ASSETS_DIRECTORY,
        FragmentRenderer,
        find_map_asset,
        render_photograph,
        render_story,
        resolve_site_links,
    )
    from journal.operations.personal_links import (
        PersonalLinks,
        get_personal_links,
        render_private_page,
        replace_personal_link,
    )
    from journal.operations.player_list import PlayerListEntry, parse_player_list
    from journal.operations.player_status import CONCEALED_PROBLEM, PlayerStatus, get_player_status
    from journal.operations.private_notes import PrivateNoteResult, add_private_note
    from journal.operations.publish import PublishResult, PullResult, publish, take_in_remote
    from journal.operations.recovery import RestoreResult, get_recovery_key, restore_campaign
    from journal.operations.report import Report
    from journal.operations.roster import (
        add_player,
        change_address_book,
        change_settings,
        load_address_book,
        read_address_book_text,
        transfer_faction,
    )
    from journal.operations.rule_set_lookup import resolve_rule_set, resolve_rules_and_preset
    from journal.operations.schedule import (
        ScheduleStatus,
        assign_missing_deadlines,
        extend,
        go_ahead,
        pause,
        resume,
        set_schedule,
        timetable,
    )
    from journal.operations.seal_orders import SealOrdersResult, seal_orders
    from journal.operations.serve import serve_site
    from journal.operations.simulate import BalanceReport, SimulationResult, simulate, try_balance
    from journal.operations.stories import (
        Story,
        add_photograph,
        list_photographs,
        read_story,
        remove_photograph,
        write_story,
    )
    from journal.operations.submissions import MailReport, list_submissions
    from journal.operations.turn_lock import LockResult, UnlockResult, list_unresolved_player_names, lock, unlock
    from journal.operations.undo import (
        UndoRecord,
        UndoResult,
        compute_fingerprint,
        record_undo,
        redo_action,
        undo_action,
    )
    from journal.operations.unit_rosters import add_unit_photograph, enter_roster, read_roster
    from journal.operations.validation import (
        CampaignStatus,
        CheckResult,
        OrdersCheckResult,
        check,
        check_orders,
        status,
    )
    from journal.pending_inputs import PendingInputs, PendingQuestion, Viewer, get_pending_inputs
    from journal.report_projection import project_report
    from journal.scheduler.github_setup import (
        DEFAULT_SCHEDULE,
        GitHubSetupResult,
        run_on_github,
        steer,
        take_off_github,
    )
    from journal.scheduler.report import RunResult, RunStep, RunStop, format_redacted_error
    from journal.scheduler.runner import run
    from journal.scheduler.service.installation import (
        ServiceStatus,
        get_service_status,
        install_service,
        uninstall_service,
    )
    from journal.scheduler.watch import watch_campaign
    from journal.seals.lifecycle import SealedTurnInfo, UnsealResult
    from journal.seals.reseal import ResealResult
    from journal.site.chronicle_text import render_chronicle_text
    from journal.site.embedding import Host
    from journal.site.house_rules_view import list_change_sentences
    from journal.site.order_form import list_form_menus
    from journal.site.rules_page import render_rules_text
    from journal.site.urls import encode_path_segment, get_page_file
    from journal.storage.answer_stubs import (
        describe_question,
        format_battle_sheet,
        format_option_label,
        format_respondent,
    )
    from journal.storage.campaign import Campaign
    from journal.storage.deadlines import list_timezone_names
    from journal.storage.record_files import has_concealed_record
    from journal.storage.session import CampaignSession
    from journal.storage.yaml.document import parse_document
    from journal.storage.yaml.emitter import format_inline_yaml

_NAMES_BY_MODULE = {
    "engine.kernel.problems": ["FastiError", "Problem", "Refused"],
    "engine.kernel.schedule_config": ["get_order_limit_key"],
    "engine.kernel.umpire_cover": ["get_covered_viewer"],
    "journal.errors": ["BadArgument", "Trouble"],
    "journal.github.review": ["Review", "review_pull_request"],
    "journal.hidden.archive": ["WrongKeyError"],
    "journal.hidden.record_keys": ["MissingKeyError"],
    "journal.operations.key_distribution": ["format_recovery_key"],
    "journal.operations.recovery": ["RestoreResult", "get_recovery_key", "restore_campaign"],
    "journal.storage.record_files": ["has_concealed_record"],
    "journal.hosts.base": ["Deployment", "ExistingSiteError"],
    "journal.operations.host_setup": ["connect_host", "get_key_page_urls", "verify_host_access"],
    "journal.operations.campaign_library": [
        "RecentCampaign",
        "choose_campaign_directory",
        "get_library_directory",
        "list_recent_campaigns",
        "record_recent_campaign",
    ],
    "journal.operations.demonstration": ["create_demonstration"],
    "journal.operations.bot_players": ["load_bot_players"],
    "journal.loader": ["open_campaign", "open_sound"],
    "journal.mail.battles.pending_reports": ["ReportedBattle"],
    "journal.mail.config": ["MailConfig"],
    "journal.inbox.channel": ["OutgoingMessage"],
    "journal.inbox.delivery": ["Delivery", "MessageDelivery"],
    "journal.inbox.history": ["SubmissionSummary"],
    "journal.inbox.reports": ["MessageReport", "Reading", "UnresolvedMessage"],
    "journal.next_actions": ["NextAction"],
    "journal.operations.advance": ["AdvanceResult", "PrivateNotice", "advance", "iter_private_notices"],
    "journal.operations.amend": ["AmendResult", "amend"],
    "journal.operations.amendment_preview": ["AmendmentPreview", "TurnEffect", "preview_amendment"],
    "journal.operations.automatic_answers": ["Cover", "EnteredAnswer", "roll_battle"],
    "journal.operations.battle_reports": ["accept_battle_report", "battle_reports"],
    "journal.operations.build": ["BuildResult", "build"],
    "journal.operations.campaign_time": ["parse_campaign_time"],
    "journal.operations.compensation": ["CompensationResult", "make_up"],
    "journal.operations.concurrency": ["StaleStateError", "run_if_unchanged"],
    "journal.operations.corrections": [
        "Correction",
        "CorrectionPreview",
        "accept_edits",
        "apply_correction",
        "compensate_for_correction",
        "list_current_rulings",
        "load_rewound_campaign",
        "preview_correction",
        "withdraw_ruling",
    ],
    "journal.operations.create_campaign": [
        "CreateCampaignResult",
        "NewCampaign",
        "build_campaign_setup",
        "found",
        "is_campaign_directory",
        "raise_if_campaign_exists",
    ],
    "journal.operations.discord_setup": [
        "DiscordStatus",
        "get_discord_status",
        "link_discord_user",
        "save_discord_token",
        "set_discord_channel",
    ],
    "journal.operations.dry_run": [
        "TurnPreview",
        "HouseRulesPreview",
        "preview_new_campaign",
        "preview_answers",
        "preview_house_rules",
        "preview_ruling",
    ],
    "journal.operations.file_editor": ["read_file", "rewrite_file"],
    "journal.operations.game_catalog": ["GameDescriptor", "build_sample_replay", "list_games"],
    "journal.operations.hosting": [
        "HostingStatus",
        "check_published_site",
        "create_site_archive",
        "get_hosting_status",
        "set_remote_url",
    ],
    "journal.operations.house_rules": [
        "HouseRulesEdit",
        "get_current_house_rules",
        "parse_house_rules",
        "set_house_rules",
    ],
    "journal.operations.personal_links": [
        "PersonalLinks",
        "get_personal_links",
        "render_private_page",
        "replace_personal_link",
    ],
    "journal.operations.player_list": ["PlayerListEntry", "parse_player_list"],
    "journal.operations.inputs": [
        "EnterAnswerResult",
        "EnterOrdersResult",
        "EnterRulingResult",
        "change_house_rules",
        "enter_answer",
        "enter_battle",
        "enter_orders",
        "enter_ruling",
    ],
    "journal.operations.keys": [
        "BackupResult",
        "KeysResult",
        "RekeyResult",
        "back_up_keys",
        "find_keys",
        "publish_seeds",
        "rekey",
        "restore_keys",
    ],
    "journal.operations.mail_export": [
        "WriteMailResult",
        "render_draft",
        "send_mail",
        "waiting_mail",
        "write_mail",
        "write_note",
    ],
    "journal.operations.mail_fetch": [
        "MailAccount",
        "fetch_mail",
        "fetch_messages",
        "get_mail_account",
        "require_mail_logins",
        "save_mail_password",
        "verify_mail_account",
    ],
    "journal.operations.mail_import": ["accept_reading", "dismiss_mail", "read_mail", "unresolved_mail"],
    "journal.operations.player_status": ["CONCEALED_PROBLEM", "PlayerStatus", "get_player_status"],
    "journal.operations.private_notes": ["PrivateNoteResult", "add_private_note"],
    "journal.operations.submissions": ["MailReport", "list_submissions"],
    "journal.operations.map_draft": ["MapDraft", "get_initial_board"],
    "journal.operations.map_editor": [
        "MapValidationResult",
        "detect_map_borders",
        "has_campaign_started",
        "load_map_draft",
        "prepare_map_picture",
        "save_map",
        "simulate_map_balance",
        "validate_map_draft",
    ],
    "journal.operations.map_import": ["MapImportResult", "convert_map_file", "import_map"],
    "journal.operations.map_import.model": ["ImportedMap"],
    "journal.operations.next_actions": ["get_next_actions"],
    "journal.operations.order_inspection": ["OrdersInspection", "inspect_orders"],
    "journal.operations.publish": ["PublishResult", "PullResult", "publish", "take_in_remote"],
    "journal.operations.report": ["Report"],
    "journal.operations.roster": [
        "add_player",
        "change_address_book",
        "change_settings",
        "load_address_book",
        "read_address_book_text",
        "transfer_faction",
    ],
    "journal.operations.rule_set_lookup": ["resolve_rule_set", "resolve_rules_and_preset"],
    "journal.operations.schedule": [
        "assign_missing_deadlines",
        "ScheduleStatus",
        "extend",
        "go_ahead",
        "pause",
        "resume",
        "set_schedule",
        "timetable",
    ],
    "journal.operations.seal_orders": ["SealOrdersResult", "seal_orders"],
    "journal.operations.unit_rosters": ["add_unit_photograph", "enter_roster", "read_roster"],
    "journal.operations.serve": ["serve_site"],
    "journal.operations.simulate": ["BalanceReport", "SimulationResult", "simulate", "try_balance"],
    "journal.operations.stories": [
        "Story",
        "add_photograph",
        "list_photographs",
        "read_story",
        "remove_photograph",
        "write_story",
    ],
    "journal.operations.turn_lock": ["LockResult", "UnlockResult", "list_unresolved_player_names", "lock", "unlock"],
    "journal.operations.undo": [
        "UndoRecord",
        "UndoResult",
        "compute_fingerprint",
        "record_undo",
        "redo_action",
        "undo_action",
    ],
    "journal.operations.validation": [
        "CampaignStatus",
        "CheckResult",
        "OrdersCheckResult",
        "check",
        "check_orders",
        "status",
    ],
    "journal.pending_inputs": ["PendingInputs", "PendingQuestion", "Viewer", "get_pending_inputs"],
    "journal.report_projection": ["project_report"],
    "journal.scheduler.github_setup": [
        "DEFAULT_SCHEDULE",
        "GitHubSetupResult",
        "run_on_github",
        "steer",
        "take_off_github",
    ],
    "journal.scheduler.report": ["RunResult", "RunStep", "RunStop", "format_redacted_error"],
    "journal.scheduler.runner": ["run"],
    "journal.scheduler.service.installation": [
        "ServiceStatus",
        "get_service_status",
        "install_service",
        "uninstall_service",
    ],
    "journal.scheduler.watch": ["watch_campaign"],
    "journal.seals.lifecycle": ["SealedTurnInfo", "UnsealResult"],
    "journal.seals.reseal": ["ResealResult"],
    "journal.maps.background_image": ["load_background_image"],
    "journal.maps.editor_basemap": ["render_editor_basemap"],
    "journal.operations.page_fragments": [
        "ASSETS_DIRECTORY",
        "FragmentRenderer",
        "find_map_asset",
        "render_photograph",
        "render_story",
        "resolve_site_links",
    ],
    "journal.site.chronicle_text": ["render_chronicle_text"],
    "journal.site.embedding": ["Host"],
    "journal.site.house_rules_view": ["list_change_sentences"],
    "journal.site.order_form": ["list_form_menus"],
    "journal.site.rules_page": ["render_rules_text"],
    "journal.site.urls": ["encode_path_segment", "get_page_file"],
    "journal.storage.answer_stubs": [
        "describe_question",
        "format_battle_sheet",
        "format_option_label",
        "format_respondent",
    ],
    "journal.storage.campaign": ["Campaign"],
    "journal.storage.deadlines": ["list_timezone_names"],
    "journal.storage.session": ["CampaignSession"],
    "journal.storage.yaml.document": ["parse_document"],
    "journal.storage.yaml.emitter": ["format_inline_yaml"],
}
_MODULE_BY_NAME = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

__all__ = sorted(_MODULE_BY_NAME)


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise accept any attribute.

    def __getattr__(name: str) -> object:
        if name not in _MODULE_BY_NAME:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_BY_NAME[name]), name)
