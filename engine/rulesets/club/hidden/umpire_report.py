"""The umpire's report on the true position: every courier and force."""

from collections.abc import Iterator

from engine.kernel.text import capitalize_first_letter
from engine.kernel.visibility import ReportSection
from engine.rulesets.club.hidden.courier_models import Courier
from engine.rulesets.club.hidden.force_wording import iter_standing_order_sentences
from engine.rulesets.club.hidden.wording import format_turn_date
from engine.rulesets.club.state import State
from engine.toolkit.views import format_army_strength


def build_umpire_report(state: State) -> list[ReportSection]:
    """Return a section for the couriers in the true position `state`, and one for each player's forces, whose key is
    `forces/` and the player's id. Empty sections are omitted.
    """
    couriers = sorted(state.couriers, key=lambda courier: courier.dispatch.kind == "report")
    sections = [
        ReportSection("couriers", "Couriers on the road", [_describe_courier(state, courier) for courier in couriers]),
        *(
            ReportSection(f"forces/{player}", state.called(player), [*_iter_force_lines(state, player)])
            for player in state.players
        ),
    ]
    return [section for section in sections if section.lines]


def _iter_force_lines(state: State, player: str) -> Iterator[str]:
    """Yield the name, place, strength and standing orders of each army of `player` in `state`."""
    for army_id in state.armies_of(player):
        name, strength = capitalize_first_letter(state.get_army_name(army_id)), format_army_strength(state, army_id)
        place = state.place_name(state.armies[army_id].at or "")
        location_sentence = f"{name} is at {place}{f', with {strength}' * bool(strength)}."
        yield " ".join([location_sentence, *iter_standing_order_sentences(state, army_id)])


def _describe_courier(state: State, courier: Courier) -> str:
    """Return the place of `courier`, and the origin and any text of its dispatch, with the names in `state`."""
    dispatch = courier.dispatch
    sender, addressee = state.called(dispatch.sender), state.called(dispatch.addressee)
    contents = (
        f"orders from {sender}" if dispatch.kind == "orders" else f"a {dispatch.kind} from {sender} to {addressee}"
    )
    origin = f"written at {state.place_name(dispatch.origin)} {format_turn_date(state, dispatch.turn)}"
    ending = f": “{' '.join(dispatch.text.split())}”" if dispatch.text else "."
    return f"At {state.place_name(courier.at)}: {contents}, {origin}{ending}"
