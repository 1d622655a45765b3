"""The club rule set, which an umpire configures in campaign.yaml. Start reading at `house_rules` and `sequence`."""

from engine.kernel.ruleset import Bot
from engine.rulesets.club import bot, file_models, presets, rulings, scene, sequence, setup, status, victory, views
from engine.rulesets.club.hidden.force_phrases import build_force_aliases
from engine.rulesets.club.hidden.known_position import build_journal_position, use_known_position
from engine.rulesets.club.hidden.visibility import VISIBILITY, choose_known_answer, list_known_phrases
from engine.rulesets.club.house_rules_validation import validate_house_rules
from engine.rulesets.club.map_editor_schema import MAP_EDITOR_SCHEMA
from engine.rulesets.club.play_modes.umpire_menu import build_ruling_menu
from engine.toolkit.game import map_rules

RULES = map_rules(
    sequence.ORDER_BOOK,
    id="club",
    title="Club Rules",
    credit="The rules are the club’s own.",
    seats=range(1, 41),
    usual_years=12,
    campaign_form=file_models.Campaign,
    orders_form=file_models.Orders,
    results_form=file_models.Results,
    decisions={
        "move": ("player",),
        "challenge": ("player",),
        "claim": ("player",),
        "defend": ("place", "player"),
        "retreat": ("place", "player"),
    },
    opening=presets.build_default_opening,
    presets=presets.PRESETS,
    begin=setup.create_initial_state,
    map_plan=MAP_EDITOR_SCHEMA,
    seat=setup.add_late_player,
    check_house=validate_house_rules,
    play=sequence.play_turn,
    rule=rulings.apply_ruling,
    make_up=rulings.build_compensation,
    ruling_menu=build_ruling_menu,
    secret_orders=True,
    check=use_known_position(sequence.ORDER_BOOK.check),
    warn=use_known_position(sequence.ORDER_BOOK.warn),
    describe=use_known_position(sequence.ORDER_BOOK.describe_orders),
    menu=use_known_position(sequence.ORDER_BOOK.menu),
    phrases=list_known_phrases,
    aliases=build_force_aliases,
    asks_orders=use_known_position(sequence.should_request_orders),
    public=build_journal_position,
    is_over=victory.is_over,
    winners=victory.find_winners,
    status=status.build_status,
    standings=status.compute_standings,
    balances=status.get_ledger_balances,
    briefing=status.build_briefing,
    scene=scene.build_scene,
    visibility=VISIBILITY,
    views=views.VIEWS,
    bot=Bot(use_known_position(bot.choose_orders), choose_known_answer),
)
