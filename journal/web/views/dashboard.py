"""The dashboard: the map, the pending inputs and the next step."""

from flask import Blueprint, render_template, request, url_for

from journal import api
from journal.formatting.publishing import format_pull_result
from journal.formatting.turns import format_lock_effects, summarize_advance_result
from journal.web import formatting
from journal.web.context import (
    ActionResult,
    get_campaign_directory,
    get_covered_player,
    get_form_value,
    get_renderer,
    get_true_campaign,
    get_valid_campaign,
    is_confirmed,
    is_truth_covered,
    record_undoable_action,
    register_action,
    render_campaign_template,
)
from journal.web.views.players import build_knowledge_context

blueprint = Blueprint("now", __name__)


@blueprint.get("/")
def show_dashboard() -> str:
    if player := get_covered_player():
        return _render_covered_dashboard(player)
    replay = get_valid_campaign().replay
    last_locked_turn = next((turn for turn in reversed(replay.turns) if turn.state != "open"), None)
    position = replay.current.after if replay.current else replay.position
    visibility = replay.rules.visibility if replay.is_hidden else None
    order_sheets = replay.current.order_sheets if replay.current else {}
    scene = replay.rules.scene(position, last_locked_turn.public_events if last_locked_turn else ())
    return render_campaign_template(
        "now.html",
        owed=api.get_pending_inputs(get_valid_campaign()),
        illegal_order_players=[player for player, sheet in order_sheets.items() if sheet.problems],
        actions=api.get_next_actions(get_valid_campaign()),
        figure=get_renderer().render_map(scene, replay.position.date) if scene.board.is_worth_drawing else None,
        told=last_locked_turn,
        prose=formatting.render_chronicle(last_locked_turn) if last_locked_turn else None,
        standings=replay.rules.standings(position),
        truth=visibility.build_umpire_report(position) if visibility else (),
        account=api.get_mail_account(get_valid_campaign()),
        reported=_get_reported_battles(),
    )


def _render_covered_dashboard(player: str) -> str:
    """Return the dashboard HTML for an umpire who plays `player`: that player's projection, and the actions in
    `BLIND_ACTION_TITLES`.
    """
    next_actions = api.get_next_actions(get_true_campaign(), turn_only=True)
    return render_campaign_template(
        "covered_now.html",
        **build_knowledge_context(player),
        needs_advance=any(action.kind in ("close", "seal") for action in next_actions),
        is_connected=api.get_hosting_status(get_campaign_directory()).is_connected,
        account=api.get_mail_account(get_valid_campaign()),
        reported=_get_reported_battles(),
    )


def _get_reported_battles() -> dict[str, api.ReportedBattle]:
    """Return the reported battles that are not entered, by key. While the truth is covered, return only those that are
    pending for the umpire's player.
    """
    return {
        battle.key: battle
        for battle in api.battle_reports(get_true_campaign())
        if not battle.entered and (not is_truth_covered() or battle.key in get_valid_campaign().replay.waiting)
    }


def require_visible_question(key: str) -> None:
    """Raise `BadArgument` if the truth is covered and `key` is not a pending question of the umpire's player."""
    if is_truth_covered() and key not in get_valid_campaign().replay.waiting:
        raise api.BadArgument("The turn is not waiting for that from you.")


def _is_waiting_for_orders() -> bool:
    """Return whether the open turn lacks any player's orders or has unresolved mail. The unprojected campaign is
    reloaded from its files.
    """
    return any(action.kind in ("orders", "resolve-mail") for action in api.get_next_actions(get_campaign_directory()))


def advance_turn_and_build_result(title: str, cover: api.Cover | None = None, *lines: str) -> ActionResult:
    """Advance the turn as far as possible, passing `cover` to `api.advance`, and return a result with `title`, `lines`
    and a summary.

    Without `cover`, a campaign whose schedule runs on GitHub is not advanced.
    """
    schedule = get_valid_campaign().replay.campaign.schedule
    if not cover and schedule and schedule.public_key:
        return ActionResult(title, [*lines, "Publish it, and the next scheduled update on GitHub goes on from there."])
    report = api.advance(get_campaign_directory(), cover)
    battle_keys = [entry.key for entry in report.entered if entry.kind == "battle"]
    turn_number = report.closed.turn if report.closed else report.owed.turn
    links = (
        [("Tell the story", url_for("stories.show_story", turn=turn_number))] if battle_keys or report.closed else []
    )
    messages = summarize_advance_result(report, get_valid_campaign().replay.position.names)
    return ActionResult(title, [*lines, *formatting.list_message_texts(messages)], links=links)


@register_action(blueprint, "/lock")
def lock_turn() -> ActionResult | str:
    """Pull from the remote, lock the turn and strike its illegal orders, advance it, and return the result. Raise
    `Refused` if problems prevent the lock.

    While the truth is covered the umpire cannot see whose orders are missing. If any are, or mail is unresolved, return
    an HTML request for confirmation instead, unless the form confirms.
    """
    pull_result = api.take_in_remote(get_campaign_directory())
    if is_truth_covered() and not is_confirmed() and _is_waiting_for_orders():
        return render_template("parts/lock_confirmation.html")
    with record_undoable_action("the lock") as undo_record:
        report = api.lock(get_campaign_directory(), strike=True, fetch=False)
        if report.problems:
            raise api.Refused(report.problems)
        undo_record.unsealed_turn = report.turn if report.seals else None
        lines = formatting.list_message_texts([*format_pull_result(pull_result), *format_lock_effects(report)])
        return advance_turn_and_build_result(f"Turn {report.turn} is locked.", None, *lines)


@register_action(blueprint, "/go-on")
def advance_turn() -> ActionResult:
    with record_undoable_action("going on"):
        return advance_turn_and_build_result("The turn has gone on.")


@register_action(blueprint, "/cover")
def answer_automatically() -> ActionResult:
    """Answer one decision by default, one battle by dice, one player's inputs by the caretaker, or every pending
    question.

    The form fields `key` and `absent` select which. Return the result of advancing the turn. Raise `BadArgument` if the
    truth is covered and `key` is not pending for the umpire's player.
    """
    key, absent_player = get_form_value("key"), get_form_value("absent")
    if key:
        require_visible_question(key)
    if absent_player:
        name = get_valid_campaign().replay.position.names.get_display_name(absent_player, "player")
        with record_undoable_action("the stand-in bot"):
            # Caretaker orders require the previous turn to be closed.
            if any(action.kind == "close" for action in api.get_next_actions(get_valid_campaign(), turn_only=True)):
                api.advance(get_campaign_directory())
            return advance_turn_and_build_result(
                f"The stand-in bot has played for {name}.", api.Cover(absent=[absent_player])
            )
    keys = [key] if key else list(get_true_campaign().replay.waiting)
    with record_undoable_action(
        "the dice and defaults" if not key else "the auto-resolved battle" if "battle/" in key else "the default"
    ):
        return advance_turn_and_build_result("Auto-resolved.", api.Cover(defaults=True, battles=True, only=keys))


@register_action(blueprint, "/deadline")
def set_deadline() -> ActionResult:
    if not (deadline_text := get_form_value("deadline")):
        raise api.BadArgument("Say when, such as Friday, 8 pm.")
    with record_undoable_action("the deadline"):
        api.advance(get_campaign_directory(), deadline=deadline_text)
    return ActionResult(f"The deadline is {deadline_text}.")


@register_action(blueprint, "/reopen")
def reopen_turn() -> ActionResult:
    with record_undoable_action("the reopening"):
        report = api.unlock(get_campaign_directory(), get_form_value("why"), turn=request.form.get("turn", type=int))
    return ActionResult(f"Turn {report.owed.turn} takes orders again.", ["Dice that were rolled keep their results."])


@register_action(blueprint, "/accept-result")
def accept_result() -> ActionResult:
    require_visible_question(get_form_value("key"))
    with record_undoable_action("the battle’s result"):
        api.accept_battle_report(get_campaign_directory(), get_form_value("key"), get_form_value("player"))
        return advance_turn_and_build_result("The result is in.")
