"""The order kinds. Nothing here reads the special event, because problems and menus are public."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.menus import Caution, Condition, Constraint, Menu, Section
from engine.kernel.problems import Problem
from engine.kernel.text import capitalize_first_letter, join_with_conjunction
from engine.rulesets.greed_and_envy.file_models import Orders
from engine.rulesets.greed_and_envy.state import State
from engine.rulesets.greed_and_envy.world import Action, People, get_power_spellings, load_world
from engine.toolkit.orders import ErrorDescription, OrderBook, OrderKind

_CONSTRAINTS = {
    "action": Constraint(1, "A power takes one action a year."),
    "war": Constraint(1, "Rome's war has one invader. Either declare it or consent to it."),
}


class _BaseOrder(OrderKind[State, Any]):
    """An order kind whose value is a power id if its first wording contains `{}`, and otherwise True.

    The first of `wordings` is the one that is printed. The mail parser accepts all of them.
    """

    rule, title, listed = "one-action", "The year's action", False

    def __init__(self, key: str, *wordings: str) -> None:
        self.key, self.wordings, self.has_target = key, wordings, "{}" in wordings[0]

    def get_prohibition(self, state: State, player: str) -> ErrorDescription | None:
        if state.nations[player].out:
            return "knockout", f"With {state.called(player)} out of the campaign, you have no more orders to give."
        return None

    def faults(self, state: State, player: str, order_sheet: Orders) -> Mapping[int, ErrorDescription | None]:
        error = self.fault(state, player, getattr(order_sheet, self.key))
        if not error and self.key in order_sheet.action_keys[1:]:
            error = f"{_CONSTRAINTS['action'].message} Keep {join_with_conjunction(order_sheet.action_keys, 'or')}."
        return {0: error}

    def english(self, state: State, player: str, order: Any) -> str:
        power_name = load_world().powers[order].name if self.has_target else None
        return capitalize_first_letter(self.wordings[0].format(power_name))

    def phrases(self, state: State) -> Iterable[tuple[str, Any]]:
        powers = {player: state.get_power_id(player) for player in state.nations} | get_power_spellings()
        values: Mapping[str, Any] = powers if self.has_target else {"": True}
        return [
            (wording.format(name.replace("-", " ")), value)
            for wording in self.wordings
            for name, value in values.items()
        ]

    def is_secret(self, state: State) -> bool:
        # An order with no target could reveal the special event. Any order may be replaced until the event is drawn.
        return not self.has_target or (state.special is None and state.house.events != "none")

    def format_note(self, state: State, player: str) -> str:
        """Return the note of this kind's menu section, for `player` in `state`."""
        return f"Choose one. With none you {state.get_power(player).people.recruit_key}."

    def menu(self, state: State, player: str) -> Menu:
        section = Section(self.title, self.build_options(state, player), self.format_note(state, player))
        return Menu([section])


class ActionOrder(_BaseOrder):
    """The order kind for a defence, raid, migration or war."""

    def candidates(self, state: State, player: str) -> Iterable[str]:
        return state.list_neighbours(player)

    def fault(self, state: State, player: str, order: str) -> ErrorDescription | None:
        people, name = state.get_power(player).people, load_world().powers[order].name
        verb, neighbours = self.wordings[0].removesuffix(" {}"), state.list_neighbours(player)
        if self.key not in people.actions:
            legal_actions = join_with_conjunction([*map(str, people.actions), people.recruit_key], "or")
            return f"{state.called(player)} cannot {verb} anyone. Your action is {legal_actions}."
        if self.key == people.actions[1] and state.nations[player].war_spent:
            spent_messages = {People.ROMAN: "Rome has had its one war", People.PERSIAN: "Persia has had its one war"}
            spent_message = spent_messages.get(people, f"{state.called(player)} have made their one migration")
            return "once-only", f"{spent_message}. You can still {people.actions[0]} or {people.recruit_key}."
        hint = (
            f"You can {verb} {state.names.join_display_names(neighbours, 'or', 'power')}."
            if neighbours
            else f"You have no enemy left, and can only {people.recruit_key}."
        )
        if order not in state.get_power(player).borders:
            return "frontier", f"No hostile frontier lies between {state.called(player)} and {name}. {hint}"
        return None if order in neighbours else ("knockout", f"The campaign is over for {name}. {hint}")

    def uses(self, state: State, player: str, order: str) -> Mapping[str, int]:
        return {"action": 1} | ({"war": 1} if self.key == Action.DECLARE_WAR else {}) | {f"foe/{order}": 1}

    def places(self, state: State, player: str, order: str) -> tuple[str, str]:
        return state.get_power_id(player), order

    def warning(self, state: State, player: str, order: str) -> str | None:
        if self.key == Action.DECLARE_WAR and state.is_roman(player):
            return f"Unless {state.called(state.get_other_roman(player))} consents this year, you will recruit instead."
        return None


class RecruitOrder(_BaseOrder):
    """The order kind for recruiting. Each people's key is legal for every player, but the menu offers only the player's
    own.
    """

    def candidates(self, state: State, player: str) -> Iterable[bool]:
        return [True] if self.key == state.get_power(player).people.recruit_key else []

    def uses(self, state: State, player: str, order: bool) -> Mapping[str, int]:
        return {"action": 1}

    def places(self, state: State, player: str, order: bool) -> tuple[str, None]:
        return state.get_power_id(player), None

    def warning(self, state: State, player: str, order: bool) -> str | None:
        return None if state.nations[player].deficit else "Your lists are at full strength, so this gains nothing."


class ConsentOrder(_BaseOrder):
    rule, title = "roman-war", "Rome's war"

    def candidates(self, state: State, player: str) -> Iterable[str]:
        return load_world().powers

    def fault(self, state: State, player: str, order: str) -> ErrorDescription | None:
        if not state.is_roman(player):
            return "Only a Roman's consent is needed, and only for the other Roman's war."
        invader = state.get_other_roman(player)
        if state.nations[player].war_spent:
            return "once-only", "Rome has had its one war, so there is none to consent to."
        if state.nations[invader].out or not (targets := state.list_neighbours(invader)):
            return "knockout", f"{state.called(invader)} can invade nobody now."
        if order not in targets:
            target_names = state.names.join_display_names(targets, "or", "power")
            return "frontier", f"`consent` names the power that {state.called(invader)} is to invade: {target_names}."
        return None

    def faults(self, state: State, player: str, order_sheet: Orders) -> Mapping[int, ErrorDescription | None]:
        conflict_error = _CONSTRAINTS["war"].message if order_sheet.declare_war else None
        return {0: super().faults(state, player, order_sheet)[0] or conflict_error}

    def uses(self, state: State, player: str, order: str) -> Mapping[str, int]:
        return {"war": 1}

    def format_note(self, state: State, player: str) -> str:
        return "The other Roman can invade only with your consent. Giving it does not use up your action."


class ContingentOrder(_BaseOrder):
    """The order kind for lending or borrowing a contingent."""

    rule, title = "contingent", "Alliances"

    def candidates(self, state: State, player: str) -> Iterable[str]:
        return map(state.get_power_id, state.nations)

    def fault(self, state: State, player: str, order: str) -> ErrorDescription | None:
        ally = state.get_ruler(order)
        lender, host = (player, ally) if self.key == "lend" else (ally, player)
        if lender == host:
            return "A contingent goes from one power to another. Name your ally, not yourself."
        if state.nations[ally].out:
            return "knockout", f"The campaign is over for {state.called(ally)}. Choose an ally who is still in it."
        if state.get_power_id(host) in state.get_power(lender).strangers:
            return f"{state.called(lender)} and {state.called(host)} cannot be allies. Any other two powers can."
        if (points := state.get_list_points(lender)[0]) < state.house.contingent:
            return f"A contingent is {state.house.contingent} AP, and {state.called(lender)} can field {points}."
        return None

    def uses(self, state: State, player: str, order: str) -> Mapping[str, int]:
        return {f"ally/{order}": 1}

    def warn(self, state: State, player: str, order_sheet: Orders, location: DocumentLocation) -> Iterator[Problem]:
        if (ally := getattr(order_sheet, self.key)) in order_sheet.targets.values():
            yield (location / self.key).problem(self.rule, _format_ally_conflict_warning(ally))

    def format_note(self, state: State, player: str) -> str:
        points = state.house.contingent
        return f"A contingent of {points} AP goes only if one of you sends it and the other accepts it."


class EventOrder(_BaseOrder):
    """A response to a special event. It is offered to every player, so that the menu does not reveal the event."""

    title = "If a special event touches you"

    def candidates(self, state: State, player: str) -> Iterable[bool]:
        return [True] if state.house.events != "none" or state.special else []

    def uses(self, state: State, player: str, order: bool) -> Mapping[str, int]:
        return {"action": 1} if self.key == "stay_home" else {}

    def format_note(self, state: State, player: str) -> str:
        return (
            "The umpire tells you if one does. In a revolt, staying at home saves a garrison of "
            f"{state.house.garrison} AP. The allies of Scum or Civil War cost {state.house.band_cost} prestige."
        )


CONSENT = ConsentOrder(
    "consent", "consent to the invasion of {}", "consent to war on {}", "agree to the invasion of {}"
)
LEND = ContingentOrder("lend", "send a contingent to {}", "lend a contingent to {}", "lend to {}")
ORDER_REGISTRY: OrderBook[State] = OrderBook(
    [
        ActionOrder(
            "defend",
            "defend against {}",
            "defend the frontier against {}",
            "defend the border against {}",
            "intercept {}",
        ),
        ActionOrder("raid", "raid {}", "raid into {}"),
        ActionOrder("migrate", "migrate into {}", "migrate to {}", "migrate {}"),
        ActionOrder("declare_war", "declare war on {}", "declare war against {}", "invade {}"),
        CONSENT,
        LEND,
        ContingentOrder("borrow", "accept a contingent from {}", "borrow a contingent from {}", "borrow from {}"),
        RecruitOrder("recruit", "recruit troops", "recruit"),
        RecruitOrder("mobilise", "mobilise warriors", "mobilise", "mobilize", "mobilize warriors"),
        RecruitOrder("reorganise", "reorganise the army", "reorganise", "reorganize", "reorganize the army"),
        EventOrder("stay_home", "stay at home, taking no action", "stay at home", "stay home", "miss the turn"),
        EventOrder("hire", "hire any allies on offer", "hire the allies", "hire the bandits", "hire the exiles"),
    ]
)


def list_legal_actions(state: State, player: str) -> list[tuple[Action, str]]:
    """Return each `(action, target power id)` that `player` may order against another power in `state`."""
    legal_orders = ORDER_REGISTRY.iter_legal_orders(state, player)
    return [(Action(kind.key), target) for kind, target in legal_orders if isinstance(kind, ActionOrder)]


def build_orders_menu(state: State, player: str) -> Menu:
    """Return the order menu of `player` in `state`, with the limits of one action and one war, and a warning for each
    alliance with a power that `player` may fight.
    """
    menu = ORDER_REGISTRY.menu(state, player)
    warning_rules = [
        Caution(_format_ally_conflict_warning(foe), [Condition({f"foe/{foe}": 1}), Condition({f"ally/{foe}": 1})], 2)
        for foe in dict.fromkeys(target for _, target in list_legal_actions(state, player))
    ]
    return Menu(menu.sections, _CONSTRAINTS, warning_rules)


def _format_ally_conflict_warning(ally: str) -> str:
    name = load_world().powers[ally].name
    return f"A contingent never fights its own people, so it will miss your battle with {name}."
