"""The data for the order form: every player's menus, exported so that the browser needs no game rules."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, is_dataclass, replace
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from engine.kernel.answer_formatting import find_selections
from engine.kernel.battles import Battle
from engine.kernel.files import MAX_PROCLAMATION_CHARS
from engine.kernel.menus import MAX_TEXT_CHARS, TEXT_PLACEHOLDER, Menu, Option, Section, Selection
from engine.kernel.questions import Decision
from engine.kernel.ruleset import RuleSet
from engine.kernel.text import capitalize_first_letter
from engine.kernel.turn_execution import TurnResult
from journal.maps import PlayerStyles
from journal.seals import envelopes, lifecycle
from journal.seals.decryption import compute_receipts
from journal.seals.trust_level import summarize_trust
from journal.site.urls import get_page_file, get_root_prefix
from journal.storage.campaign import Campaign
from journal.storage.remote import get_published_path
from journal.storage.results_file import get_turn_directory

_OPTION_KEYS = [option_field.name for option_field in fields(Option)]
_DELAYED_PROCLAMATION_NOTE = "If you like. The journal prints it under your name when it publishes this turn."
_PROCLAMATION_SECTION = Section(
    "A proclamation",
    [Option(label=f"Proclaim: {TEXT_PLACEHOLDER}", path=("proclamation",), value=TEXT_PLACEHOLDER, text=True)],
    "If you like. The journal prints it under your name once the turn is locked.",
)


@dataclass(frozen=True)
class FormTurn:
    title: str
    campaign: str | None
    number: int
    open: bool
    folder: str
    repository: str | None
    published_path: str | None
    """The branch and directory in `repository`, ending in a slash."""
    sealed: bool
    seal: Mapping[str, Any] | None
    """The recipient details for sealing orders, or None until the turn's key is published."""
    umpire: str | None
    """The umpire's mail address, if it is published."""
    is_hidden: bool
    """Whether the campaign is double-blind."""


@dataclass(frozen=True)
class FormMenu:
    """The menu for a player's orders, or for one decision."""

    key: str | None
    """The decision's question key, or None for orders."""
    text: str
    menu: Menu
    start: Sequence[tuple[str, int, str]] = ()
    """The initial selections in an embedded or private form, each as an option's label, an amount and a text."""


@dataclass(frozen=True)
class FormPlayer:
    id: str
    name: str
    colour: str
    papers: Sequence[FormMenu]
    private: bool = False
    """Whether the player also has a private question pending."""
    battles: Mapping[str, str] = field(default_factory=dict)
    """The descriptions of the player's pending battles, keyed by page URL."""
    filed: str | None = None
    """The repository path of the player's orders or sealed orders for this turn, if they have sent any."""
    receipts: Mapping[int, str] = field(default_factory=dict)
    """The receipts of the player's sealed orders for this turn and the previous one, by turn number."""


@dataclass(frozen=True)
class OrderForm:
    turn: FormTurn
    players: Sequence[FormPlayer]

    @property
    def json(self) -> Markup:
        length_limits = {"longest": {"proclamation": MAX_PROCLAMATION_CHARS, "text": MAX_TEXT_CHARS}}
        # Jinja's `tojson` filter would sort the keys, which would reorder the fields of each order.
        return htmlsafe_json_dumps(_serialize_value(self) | length_limits, separators=(",", ":"))


def build_order_form(campaign: Campaign, player_styles: PlayerStyles) -> OrderForm | None:
    """Return the public order form of `campaign`, with names and colours from `player_styles`, or None if the campaign
    is over.

    It contains neither the orders of the open turn nor any private question.
    """
    if not (turn := campaign.replay.current):
        return None
    seals = {
        turn_result.number: summarize_trust(campaign, turn_result).seals
        for turn_result in (*campaign.replay.complete_turns[-1:], turn)
    }
    files = {player: order_document.file for player, order_document in turn.record.orders.items()} | dict(
        turn.record.seals
    )
    players = [
        FormPlayer(
            player,
            player_styles[player].name,
            player_styles[player].colour,
            build_form_menus(campaign.replay.rules, turn, player, include_private=False),
            private=any(decision.private for decision in _list_pending_decisions(turn, player)),
            battles=_describe_pending_battles(turn, player),
            filed=files.get(player),
            receipts={
                turn_number: turn_seals[player].receipt
                for turn_number, turn_seals in seals.items()
                if player in turn_seals
            },
        )
        for player in turn.before.players
    ]
    return OrderForm(_build_form_turn(campaign, turn, lifecycle.get_open_target(campaign)), players)


def build_embedded_order_form(
    campaign: Campaign,
    player_styles: PlayerStyles,
    player: str | None,
    initial_selections: Mapping[str | None, Sequence[Selection]],
) -> OrderForm | None:
    """Return the order form for `player`, or for the umpire if `player` is None. Return None if the campaign is over.

    It includes private questions, so only the umpire may see it. `initial_selections` prefills the menus, by key, and
    `player_styles` gives the player's name and colour.
    """
    if not (turn := campaign.replay.current):
        return None
    form_menus = [
        _prefill_menu(form_menu, initial_selections.get(form_menu.key, ()))
        for form_menu in build_form_menus(campaign.replay.rules, turn, player, include_private=True)
    ]
    name, colour = (
        (player_styles[player].name, player_styles[player].colour) if player else ("The umpire", "currentColor")
    )
    return OrderForm(_build_form_turn(campaign, turn, None), [FormPlayer(player or "", name, colour, form_menus)])


def build_private_order_form(
    projection: Campaign,
    player_styles: PlayerStyles,
    player: str,
    seal_target: envelopes.SealTarget | None,
    battle_urls: Mapping[str, str],
) -> OrderForm | None:
    """Return the order form on the private page of `player`, from their `projection` of a double-blind campaign, or
    None if the campaign is over.

    It is prefilled with the unsealed orders that they have sent, and offers no pull request. It encrypts orders for
    `seal_target` unless that is None. `battle_urls` has the URL of each pending battle by key, and `player_styles`
    gives the player's name and colour.
    """
    if not (turn := projection.replay.current):
        return None
    document = turn.record.orders.get(player)
    form_menus = [
        _prefill_menu(
            form_menu, find_selections(form_menu.menu, document.data) if document and not form_menu.key else ()
        )
        for form_menu in build_form_menus(projection.replay.rules, turn, player, include_private=True)
    ]
    form_player = FormPlayer(
        player,
        player_styles[player].name,
        player_styles[player].colour,
        form_menus,
        battles={
            battle_urls[key]: capitalize_first_letter(battle.text)
            for key, battle in turn.waiting.items()
            if isinstance(battle, Battle)
        },
        filed=(document.file if document else turn.record.seals.get(player)) if turn.state == "open" else None,
        receipts={
            turn_result.number: receipt
            for turn_result in projection.replay.turns[-2:]
            if (receipt := compute_receipts(projection, turn_result).get(player))
        },
    )
    form_turn = replace(_build_form_turn(projection, turn, seal_target), folder="")
    return OrderForm(form_turn, [form_player])


def _prefill_menu(form_menu: FormMenu, selections: Sequence[Selection]) -> FormMenu:
    return replace(
        form_menu, start=[(selection.option.label, selection.amount, selection.text) for selection in selections]
    )


def list_form_menus(campaign: Campaign, player: str | None) -> list[FormMenu]:
    """Return the menus of `player`, or of the umpire if None, including private ones. The list is empty if `campaign`
    is over.
    """
    turn = campaign.replay.current
    return build_form_menus(campaign.replay.rules, turn, player, include_private=True) if turn else []


def _build_form_turn(
    campaign: Campaign, turn: TurnResult[Any, Any], seal_target: envelopes.SealTarget | None
) -> FormTurn:
    campaign_config = campaign.replay.campaign
    repository = None if campaign.replay.is_hidden else campaign_config.repository  # A pull request is public.
    return FormTurn(
        title=campaign_config.title,
        campaign=campaign_config.id,
        number=turn.number,
        open=turn.state == "open",
        folder=get_turn_directory(campaign.directory, turn),
        repository=repository,
        published_path=repository and get_published_path(campaign.directory),
        sealed=campaign_config.sealed,
        seal=asdict(seal_target) | {"step": envelopes.PADDING_BLOCK_BYTES} if seal_target else None,
        umpire=campaign_config.umpire.email,
        is_hidden=campaign.replay.is_hidden,
    )


def build_form_menus(
    rules: RuleSet[Any, Any], turn: TurnResult[Any, Any], player: str | None, *, include_private: bool
) -> list[FormMenu]:
    """Return the orders menu that `rules` gives `player` if `turn` is open, or else a menu for each of their pending
    decisions.

    A `player` of None is the umpire. Private decisions are omitted unless `include_private` is true. The list is empty
    if no input is expected.
    """
    if turn.state == "open" and player:
        menu = rules.menu(turn.before, player)
        is_expected = menu.options or rules.asks_orders(turn.before, player)
        proclamation_section = _PROCLAMATION_SECTION
        if rules.visibility and rules.visibility.is_hidden(turn.before):
            proclamation_section = replace(proclamation_section, note=_DELAYED_PROCLAMATION_NOTE)
        return [FormMenu(None, "", menu.add_section(proclamation_section))] if is_expected else []
    pending_decisions = (
        decision for decision in _list_pending_decisions(turn, player) if include_private or not decision.private
    )
    return [
        FormMenu(decision.key, capitalize_first_letter(decision.text), decision.menu())
        for decision in pending_decisions
    ]


def _list_pending_decisions(turn: TurnResult[Any, Any], player: str | None) -> list[Decision[Any]]:
    return [
        question for question in turn.waiting.values() if isinstance(question, Decision) and question.player == player
    ]


def _describe_pending_battles(turn: TurnResult[Any, Any], player: str) -> dict[str, str]:
    return {
        get_root_prefix("orders") + get_page_file(f"battles/{turn.number}/{key.removeprefix('battle/')}"): battle.text
        for key, battle in turn.waiting.items()
        if isinstance(battle, Battle) and not battle.private and player in battle.sheet.players
    }


def _serialize_value(value: Any) -> Any:
    """Return `value` as JSON data. An option's empty fields are omitted, which halves its size."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, list | tuple):
        return [_serialize_value(item) for item in value]
    if isinstance(value, Option):
        option_items = ((name, getattr(value, name)) for name in _OPTION_KEYS)
        return {name: _serialize_value(item) for name, item in option_items if item or name in ("path", "value")}
    if is_dataclass(value):
        # A menu's `aliases` are only for prefilling, which is done before the form is serialized.
        names = (data_field.name for data_field in fields(value) if data_field.name != "aliases")
        return {name: _serialize_value(getattr(value, name)) for name in names}
    return {str(key): _serialize_value(item) for key, item in value.items()} if isinstance(value, Mapping) else value
