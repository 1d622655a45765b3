"""Views for correcting the orders, dice, decisions and battles of locked turns."""

from typing import Any

from flask import Blueprint, request

from engine.kernel.battles import Battle
from engine.kernel.order_validation import describe_orders
from engine.kernel.questions import Decision, Die
from engine.kernel.turn_execution import TurnResult
from journal import api
from journal.formatting.answers import summarize_entered_answers
from journal.web import formatting
from journal.web.context import (
    ActionResult,
    get_campaign_directory,
    get_form_value,
    get_valid_campaign,
    is_confirmed,
    record_undoable_action,
    register_action,
    render_campaign_template,
)
from journal.web.views import inputs
from journal.web.views.dashboard import advance_turn_and_build_result

blueprint = Blueprint("corrections", __name__)


def _list_locked_turns() -> list[TurnResult[Any, Any]]:
    return [turn for turn in get_valid_campaign().replay.turns if turn.state != "open"]


def _get_locked_turn(turn_number: int) -> TurnResult[Any, Any]:
    if not 1 <= turn_number <= len(_list_locked_turns()):
        raise api.Trouble(f"Turn {turn_number} has not been played.")
    return _list_locked_turns()[turn_number - 1]


@blueprint.get("/corrections")
def show_corrections() -> str:
    turn_number = request.args.get("turn", len(_list_locked_turns()), type=int)
    turn, rules = _get_locked_turn(turn_number) if _list_locked_turns() else None, get_valid_campaign().replay.rules
    descriptions = (
        {
            player: rules.describe(turn.before, player, order_sheet.orders)
            for player, order_sheet in turn.order_sheets.items()
        }
        if turn
        else {}
    )
    return render_campaign_template("corrections.html", turns=_list_locked_turns(), turn=turn, said=descriptions)


@blueprint.get("/corrections/<int:number>/orders/<player>")
def show_orders_correction(number: int, player: str) -> str:
    turn, rules = _get_locked_turn(number), get_valid_campaign().replay.rules
    if player not in turn.before.players:
        raise api.Trouble(f"That player did not play turn {number}.")
    document, order_sheet = turn.record.orders.get(player), turn.order_sheets.get(player)
    return render_campaign_template(
        "correction.html",
        turn=turn,
        title=f"The orders of {turn.before.names.get_display_name(player, 'player')}",
        were=describe_orders(rules, turn.before, player, order_sheet.orders) if order_sheet else ["No orders."],
        form=inputs.render_order_form(
            api.load_rewound_campaign(get_campaign_directory(), number), player, document.data if document else None
        ),
        question=None,
    )


@register_action(blueprint, "/corrections/<int:number>/orders/<player>")
def correct_orders(number: int, player: str) -> ActionResult | str:
    orders_yaml = f"{get_form_value('sheet')}\n".replace("\r\n", "\n")
    return preview_or_apply_correction(api.Correction(number, "orders", player, orders_yaml, get_form_value("why")))


@blueprint.get("/corrections/<int:number>/answer")
def show_answer_correction(number: int) -> str:
    turn, key = _get_locked_turn(number), request.args.get("key", "")
    rewound_campaign, old_answer, form = (
        api.load_rewound_campaign(get_campaign_directory(), number, key),
        turn.answers[key],
        None,
    )
    if isinstance(old_answer.question, Battle):
        form = inputs.create_form_host(rewound_campaign).result_form(key, old_answer.value)
    elif isinstance(old_answer.question, Decision):
        form = inputs.render_order_form(
            rewound_campaign, old_answer.question.player, {"decisions": {key: old_answer.value}}
        )
    return render_campaign_template(
        "correction.html",
        turn=turn,
        title=old_answer.question.text,
        were=[format_answer(old_answer, turn)],
        form=form,
        question=old_answer.question,
    )


@register_action(blueprint, "/corrections/<int:number>/answer")
def correct_answer(number: int) -> ActionResult | str:
    key = request.args.get("key", "")
    if "report" in request.form:
        value: Any = inputs.parse_submitted_battle_report()
    else:
        value = (
            inputs.parse_submitted_decisions().get(key) if "sheet" in request.form else inputs.parse_submitted_roll(key)
        )
    if value is None:
        raise api.Trouble("Give the right answer first.")
    return preview_or_apply_correction(api.Correction(number, "answer", key, value, get_form_value("why")))


@register_action(blueprint, "/corrections/<int:number>/withdraw")
def withdraw_past_ruling(number: int) -> ActionResult | str:
    return preview_or_apply_correction(
        api.Correction(number, "withdrawal", get_form_value("index"), why=get_form_value("why"))
    )


def preview_or_apply_correction(correction: api.Correction) -> ActionResult | str:
    """Return an HTML preview of `correction` or, if the user has confirmed it, apply it undoably and return the result.

    Applying it also advances the turn. If the form's `sure` is `make-up`, enter a compensating ruling instead.
    """
    if not is_confirmed():
        preview = api.preview_correction(get_campaign_directory(), correction)
        changes = formatting.diff_turns(preview.was, preview.now)
        return render_campaign_template("parts/correction.html", correction=correction, seen=preview, changes=changes)
    if get_form_value("sure") == "make-up":
        with record_undoable_action("the ruling"):
            ruling_result = api.compensate_for_correction(get_campaign_directory(), correction)
        return ActionResult(
            "The past stays as it was played.", [f"A ruling in turn {ruling_result.turn} makes up for it."]
        )
    label = "ruling" if correction.kind == "ruling" else "correction"
    with record_undoable_action(f"the {label}"):
        report = api.apply_correction(get_campaign_directory(), correction)
        lines = [
            f"Order cancelled in turn {step.turn}: {problem.message}"
            for step in report.steps
            for problem in step.struck
        ]
        names = get_valid_campaign().replay.position.names
        for step in report.steps:
            lines += formatting.list_message_texts(summarize_entered_answers(step.entered, names))
        return advance_turn_and_build_result(f"The {label} is made in turn {correction.turn}.", None, *lines)


@blueprint.app_template_filter("answer_in_words")
def format_answer(answer: Any, turn: TurnResult[Any, Any]) -> str:
    if isinstance(answer.question, Battle):
        report = answer.value
        return (
            "A draw" if report.is_draw else f"Won by {turn.before.names.get_display_name(report.winner.side, 'side')}"
        )
    if isinstance(answer.question, Decision):
        return formatting.format_decision(answer.question, answer.value)
    if isinstance(answer.question, Die):
        return f"Rolled {answer.value}"
    return ", ".join(turn.before.names.get_display_name(item_id) for item_id in answer.value)
