"""Violation and annexation of client states."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.menus import Option
from engine.rulesets.friends_romans_countrymen.control import compute_provinces, find_controller
from engine.rulesets.friends_romans_countrymen.events import AnnexationLapsed, ClientAnnexed, ClientViolated
from engine.rulesets.friends_romans_countrymen.state import Group, State, Turn
from engine.toolkit.orders import OrderKind


class OrganiseOrder(OrderKind[State, str]):
    key, rule, title, listed = "organise", "client-state", "Client states", False

    def candidates(self, state: State, player: str) -> list[str]:
        return [client for client in state.world.clients if not is_annexed(state, client)]

    def fault(self, state: State, player: str, order: str) -> str | None:
        return find_organise_error(state, order)

    def english(self, state: State, player: str, order: str) -> str:
        return f"Organise {state.names.get_display_name(order, 'client state')}"

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        return [("organize {client:client state}", "{client}")]

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        state = turn.position
        for player, (client,) in orders.items():
            if _check_annexation(turn, player, client):
                state.organised.add(client)
                province = state.world.clients[client].becomes or client
                turn.emit(ClientAnnexed(player=player, client=client, province=province, new=True))
                turn.award(player, state.house.prestige.organising_client, self.rule, "organising-client", client)


class AttachOrder(OrderKind[State, tuple[str, str]]):
    """The order kind that attaches a client state to a province. Each order is one entry of the `attach` mapping."""

    key, rule, title, listed = "attach", "client-state", "Client states", False

    def list_orders(self, order_sheet: Any) -> list[tuple[str, str]]:
        return list(order_sheet.attach.items())

    def get_order_location(self, location: DocumentLocation, index: int, order: tuple[str, str]) -> DocumentLocation:
        return location / self.key / order[0]

    def build_option(self, state: State, player: str, order: tuple[str, str]) -> Option:
        return Option(label=self.english(state, player, order), path=(self.key, order[0]), value=order[1])

    def candidates(self, state: State, player: str) -> list[tuple[str, str]]:
        clients = ORGANISE.candidates(state, player)
        return [(client, parent) for client in clients for parent in state.world.clients[client].may_join]

    def fault(self, state: State, player: str, order: tuple[str, str]) -> str | None:
        return find_attach_error(state, *order)

    def english(self, state: State, player: str, order: tuple[str, str]) -> str:
        client_name = state.names.get_display_name(order[0], "client state")
        return f"Attach {client_name} to {state.names.get_display_name(order[1], 'province')}"

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[tuple[str, str]]]) -> None:
        state = turn.position
        for player, attachments in orders.items():
            for client, province in sorted(attachments):
                if province not in compute_provinces(state):
                    turn.emit(AnnexationLapsed(player=player, client=client, cause="no-such-province"))
                elif _check_annexation(turn, player, client):
                    state.attached[client] = province
                    turn.emit(ClientAnnexed(player=player, client=client, province=province, new=False))


ORGANISE, ATTACH = OrganiseOrder(), AttachOrder()


def annex_clients(turn: Turn) -> None:
    ORGANISE.play(turn)
    ATTACH.play(turn)


def violate_client_states(turn: Turn, entering_groups: Iterable[Group]) -> None:
    """Mark the neutral regions that the Romans among `entering_groups` enter as violated, emit `ClientViolated` on
    `turn`, and apply the prestige penalty.

    All players who enter at the same time pay the penalty.
    """
    state = turn.position
    roman_groups = [group for group in entering_groups if state.is_roman(group.side) and state.is_neutral(group.place)]
    for player, region in dict.fromkeys((side, state.world.get_region(place)) for side, place in roman_groups):
        state.violated.add(region)
        turn.emit(ClientViolated(player=player, region=region))
        turn.award(player, state.house.prestige.violating_client, "client-state", "violating-client", region)


def find_organise_error(state: State, client: str) -> str | None:
    if state.world.clients[client].becomes:
        return None
    client_name = state.names.get_display_name(client, "client state")
    return f"{client_name} cannot be a province of its own. Use `attach` to add it to one."


def find_attach_error(state: State, client: str, province: str) -> str | None:
    name, parents = state.names.get_display_name(client, "client state"), state.world.clients[client].may_join
    if not parents:
        return f"{name} cannot join another province. Use `organise` to make it one."
    return (
        None
        if province in parents
        else f"{name} may join only {state.names.join_display_names(parents, 'or', 'province')}."
    )


def is_annexed(state: State, client: str) -> bool:
    return client in state.organised or client in state.attached


def _check_annexation(turn: Turn, player: str, client: str) -> bool:
    """Return whether `player` can annex `client`, and emit `AnnexationLapsed` on `turn` if not."""
    state = turn.position
    if is_annexed(state, client):
        turn.emit(AnnexationLapsed(player=player, client=client, cause="already-annexed"))
    elif any(find_controller(state, region) != player for region in state.world.clients[client].regions):
        turn.emit(AnnexationLapsed(player=player, client=client, cause="not-controlled"))
    else:
        return True
    return False
