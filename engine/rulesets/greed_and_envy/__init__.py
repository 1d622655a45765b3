"""The Greed and Envy rule set: five powers in AD 250, for DBMM. Start reading at `sequence`."""

from engine.kernel.ruleset import Bot, RuleSet
from engine.rulesets.greed_and_envy import (
    bot,
    menu,
    orders,
    rulings,
    scene,
    sequence,
    setup,
    special_events,
    status,
)
from engine.rulesets.greed_and_envy.file_models import Campaign, Orders, Results
from engine.rulesets.greed_and_envy.state import DEFAULT_YEARS, State
from engine.rulesets.greed_and_envy.views import VIEWS

RULES = RuleSet[State, Orders](
    id="greed-and-envy",
    title="Greed and Envy",
    summary="Five powers in AD 250, for DBMM.",
    credit="The rules' text does not name its author, who thanks Martin of Vexilla for help with the translation.",
    seats=range(5, 6),
    usual_years=DEFAULT_YEARS,
    campaign_form=Campaign,
    orders_form=Orders,
    results_form=Results,
    decisions={"confirm": ("player",), "order": ("player",), "season": ("player",)},
    opening=setup.build_default_setup,
    begin=setup.create_initial_state,
    check=orders.ORDER_REGISTRY.check,
    warn=orders.ORDER_REGISTRY.warn,
    play=sequence.play_turn,
    rule=rulings.apply_ruling,
    make_up=rulings.build_compensation,
    secret_orders=True,
    is_over=sequence.is_over,
    winners=sequence.list_winners,
    public=status.redact_state,
    status=status.build_status,
    standings=status.build_standings,
    balances=status.compute_balances,
    briefing=status.build_briefing,
    secrets=special_events.list_secrets,
    scene=scene.build_scene,
    describe=orders.ORDER_REGISTRY.describe_orders,
    menu=menu.build_menu,
    asks_orders=lambda state, player: player in state.active_players,
    phrases=menu.list_phrases,
    aliases=menu.build_power_aliases,
    views=VIEWS,
    bot=Bot(bot.choose_orders, bot.choose_answer),
)
