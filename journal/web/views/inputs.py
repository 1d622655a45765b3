"""Views for entering the turn's pending inputs: orders, decisions, battle results and physical dice."""

import json
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from engine.kernel.answer_formatting import find_selections
from engine.kernel.battles import Battle, get_report_key
from engine.kernel.documents import Document
from engine.kernel.forms import parse_model
from engine.kernel.menus import Selection
from engine.kernel.open_rounds import find_answerable_question, find_open_round
from engine.kernel.order_validation import describe_orders
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, Die, Lot
from engine.kernel.text import format_count
from journal import api
from journal.web import formatting, schema_forms
from journal.web.context import (
    ActionResult,
    compute_digest,
    compute_turn_version,
    get_campaign_directory,
    get_form_value,
    get_valid_campaign,
    is_truth_covered,
    record_undoable_action,
    register_action,
    render_campaign_template,
    validate_player,
)
from journal.web.views.dashboard import advance_turn_and_build_result, require_visible_question
from journal.web.views.mail import list_unresolved_messages

blueprint = Blueprint("answers", __name__)


def create_form_host(target_campaign: api.Campaign) -> api.Host:
    return api.Host(target_campaign, f"{request.script_root}/")


def render_order_form(target_campaign: api.Campaign, player: str | None, raw_orders: Any = None) -> Markup:
    """Return the HTML order form of `player` in `target_campaign`, or of the umpire if `player` is None, prefilled from
    `raw_orders`, an order sheet with any decisions under `decisions`.

    In a double-blind campaign, a player's form is built from their projection.
    """
    target_campaign = target_campaign.project_for_player(player) if player else target_campaign
    sheet = raw_orders if isinstance(raw_orders, dict) else {}
    decisions = sheet["decisions"] if isinstance(sheet.get("decisions"), dict) else {}
    questions = target_campaign.replay.waiting
    initial_selections: dict[str | None, list[Selection]] = {}
    for form_menu in api.list_form_menus(target_campaign, player):
        if form_menu.key is None:
            initial_selections[None] = find_selections(form_menu.menu, sheet)
        elif isinstance(decision := questions.get(form_menu.key), Decision) and form_menu.key in decisions:
            initial_selections[form_menu.key] = find_selections(decision, decisions[form_menu.key])
    return create_form_host(target_campaign).order_form(player, initial_selections)


def parse_submitted_decisions() -> dict[str, Any]:
    document = api.parse_document(get_form_value("sheet").encode(), "the answer")
    decisions = document.data.get("decisions") if isinstance(document.data, dict) else None
    if not isinstance(decisions, dict) or not decisions:
        raise api.Trouble("Choose an answer first.")
    return {key: schema_forms.convert_integer_strings(answer) for key, answer in decisions.items()}


def parse_submitted_battle_report() -> dict[str, Any]:
    try:
        return dict(json.loads(get_form_value("report")))
    except ValueError, TypeError:
        raise api.BadArgument("Say who won first.") from None


def parse_submitted_roll(key: str) -> Any:
    """Return the submitted total of the die `key`, or the lot in the order drawn, or None if the field is blank."""
    values = [value.strip() for value in request.form.getlist(f"die:{key}") if value.strip()]
    return schema_forms.convert_integer_strings(values[0] if len(values) == 1 else values) if values else None


def _compute_orders_version(player: str) -> str:
    """Return a digest of the turn and of the orders of `player`, so that other changes do not invalidate the form."""
    turn = get_valid_campaign().replay.current
    document, seal_file = (turn.record.orders.get(player), turn.record.seals.get(player)) if turn else (None, None)
    seal = seal_file and (get_campaign_directory() / seal_file).read_bytes()
    return compute_digest(compute_turn_version(), document and document.data, seal)


@blueprint.get("/orders/<player>")
def show_order_form(player: str) -> str:
    """Return the order form page of `player`. It is blank unless the query selects a message or submitted orders.

    Raise `Trouble` if `player` does not exist.
    """
    projection = get_valid_campaign().project_for_player(validate_player(player))
    replay, raw_orders = projection.replay, None
    if "letter" in request.args:
        raw_orders = _get_interpreted_orders(request.args["letter"])
    elif "look" in request.args:
        raw_orders = api.inspect_orders(get_campaign_directory(), validate_player(player)).sheet
    return render_campaign_template(
        "orders.html",
        campaign=projection,
        player=player,
        orders_version=_compute_orders_version(player),
        form=render_order_form(projection, player, raw_orders),
        replacing=bool(replay.current and replay.state == "open" and player in replay.current.record.senders),
        letter=next(
            (message for message in list_unresolved_messages() if message.identity == request.args.get("letter")),
            None,
        ),
    )


def _get_interpreted_orders(message_id: str) -> Any:
    for message in list_unresolved_messages():
        if message.identity == message_id and (interpretation := message.reading):
            return (
                api.parse_document(interpretation.sheet.encode(), "").data
                if interpretation.sheet
                else {"decisions": interpretation.answers}
            )
    return None


@blueprint.get("/orders/<player>/look")
def show_submitted_orders(player: str) -> str:
    return render_campaign_template(
        "parts/look.html", player=player, seen=api.inspect_orders(get_campaign_directory(), validate_player(player))
    )


@register_action(blueprint, "/orders/<player>", get_version=_compute_orders_version)
def enter_orders(player: str) -> ActionResult:
    name = get_valid_campaign().replay.position.names.get_display_name(validate_player(player), "player")
    if not get_form_value("sheet"):
        raise api.Trouble("The orders are not finished.")
    with record_undoable_action(f"the orders for {name}"):
        report = api.enter_orders(
            get_campaign_directory(), player, f"{get_form_value('sheet')}\n".replace("\r\n", "\n")
        )
    return ActionResult(f"The orders for {name} are in{', and sealed' if report.receipt else ''}.")


@blueprint.get("/umpire")
def show_umpire_form() -> ResponseReturnValue:
    """Return the form for the umpire's pending decisions, or a redirect to the dashboard if there are none."""
    campaign = get_valid_campaign()
    if not any(isinstance(question, Decision) and not question.player for question in campaign.replay.waiting.values()):
        return redirect(url_for("now.show_dashboard"))
    return render_campaign_template(
        "orders.html", player=None, form=render_order_form(campaign, None), replacing=False, letter=None
    )


@blueprint.get("/umpire/orders")
def show_locked_orders() -> str:
    """Return an HTML fragment with the waiting turn's orders, including secret ones, so that the umpire can adjudicate
    them.

    It lists none unless the current turn is waiting.
    """
    replay = get_valid_campaign().replay
    sheets = replay.current.order_sheets if replay.current and replay.state == "waiting" else {}
    orders = {
        player: describe_orders(replay.rules, replay.position, player, order_sheet.orders)
        for player, order_sheet in sheets.items()
    }
    return render_campaign_template("parts/locked_orders.html", orders=orders)


@blueprint.post("/decisions/ahead")
def preview_decisions() -> str:
    turn_preview = api.preview_answers(get_campaign_directory(), parse_submitted_decisions())
    return render_campaign_template(
        "parts/changes.html", changes=formatting.diff_turns(turn_preview.was, turn_preview.now)
    )


@register_action(blueprint, "/decisions", get_version=compute_turn_version)
def enter_decisions() -> ActionResult:
    decisions = parse_submitted_decisions()
    with record_undoable_action("the answer" if len(decisions) == 1 else "the answers"):
        reports = [api.enter_answer(get_campaign_directory(), key, answer) for key, answer in decisions.items()]
        withheld_lines = ["It is secret, so it stays hidden until all the others are in."] if reports[-1].held else []
        return advance_turn_and_build_result(
            "The answer is in." if len(decisions) == 1 else "The answers are in.", None, *withheld_lines
        )


@blueprint.get("/battle")
def show_battle_form() -> str:
    """Return the result form page of the pending battle `key`, or of a game of the open round between two `player`s.
    Both are query parameters.

    Raise `Trouble` if the game is illegal, or the turn is not waiting for the battle.
    """
    waiting, key = get_valid_campaign().replay.waiting, request.args.get("key", "")
    if not key and (open_round := find_open_round(waiting.values())):
        place = request.args.get("at")
        lineup = dict.fromkeys(request.args.getlist("player"), ())
        try:
            key = open_round.build_battle(lineup, place if place in open_round.places else None).key
        except IllegalAnswerError as error:
            raise api.Trouble(str(error)) from None
    if not isinstance(question := find_answerable_question(waiting, key), Battle):
        raise api.Trouble("The turn is not waiting for that battle.")
    battle_sheet_path = api.get_page_file(
        f"battles/{get_valid_campaign().replay.turns[-1].number}/{key.removeprefix('battle/')}"
    )
    return render_campaign_template(
        "battle.html",
        battle=question,
        form=create_form_host(get_valid_campaign()).result_form(key),
        sheet=battle_sheet_path if key in waiting else None,
    )


def _require_own_battle(report: dict[str, Any]) -> None:
    """Raise `BadArgument` unless `report` is well-formed, and is for a pending battle of the umpire's player."""
    replay, document = get_valid_campaign().replay, Document.from_data("results.yaml", {"battles": [report]})
    try:
        results = parse_model(document, replay.rules.results_form, replay.position.names)
    except api.Refused as error:
        raise api.BadArgument(error.problems[0].message) from None
    require_visible_question(get_report_key(results.battles[0]))


@register_action(blueprint, "/battle")
def enter_battle() -> ActionResult:
    if is_truth_covered():
        _require_own_battle(parse_submitted_battle_report())
    with record_undoable_action("the battle’s result"):
        turn_number = get_valid_campaign().replay.turns[-1].number
        entry = api.enter_battle(get_campaign_directory(), parse_submitted_battle_report()).entered
        result = advance_turn_and_build_result("The result is in.")
    story_url = url_for("stories.show_story", turn=turn_number, battle=entry.key)
    return ActionResult(result.title, result.lines, links=[("Tell its story, and add photographs", story_url)])


@register_action(blueprint, "/dice")
def enter_dice() -> ActionResult:
    pending_keys = [
        key for key, question in get_valid_campaign().replay.waiting.items() if isinstance(question, Die | Lot)
    ]
    if not (rolls := {key: roll for key in pending_keys if (roll := parse_submitted_roll(key)) is not None}):
        raise api.Trouble("Type what the dice show.")
    with record_undoable_action("the dice"):
        for key, roll in rolls.items():
            api.enter_answer(get_campaign_directory(), key, roll)
        return advance_turn_and_build_result(f"Entered {format_count(len(rolls), 'roll')}.")
