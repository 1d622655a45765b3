"""Petitions to become a Friend and Ally of the Roman People."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, create_choice, parse_choice
from engine.rulesets.governors.events import Petitioned, PetitionSettled
from engine.rulesets.governors.state import Friend, Price, State, Turn
from engine.rulesets.governors.treasury import charge_player, credit_player


def list_petitioners(state: State, province: str) -> list[str]:
    """Return the nations that may petition in `province`. Nations that are already Friends in `state` petition again,
    for a rival faction, only if no other nation can.
    """
    nations = [nation for nation in state.world.provinces[province].nations if state.world.can_petition(nation)]
    return [nation for nation in nations if nation not in state.friends] or nations


def draw_petitions(turn: Turn) -> list[Petitioned]:
    """Draw by lot the petitioner in each governor's province whose war die brings a petition. Emit the `Petitioned`
    events on `turn`, and return them. Raise `TurnSuspendedError` while a lot is pending.
    """
    state = turn.position
    provinces = {governor: state.posts[governor].province for governor in state.list_office_holders("governor")}
    lots = {
        governor: turn.lot(
            f"petitioner/{province}", f"Who petitions in {state.get_province_name(province)}: the first drawn", nations
        )
        for governor, province in provinces.items()
        if state.war_dice.get(province, 0) >= state.house.petition_on and (nations := list_petitioners(state, province))
    }
    petitions = []
    for governor, lot in turn.need_all(lots).items():
        province, nation = provinces[governor], lot.order[0]
        is_at_war = bool(state.list_enemy_armies(province, nation))
        petitions.append(Petitioned(province=province, governor=governor, nation=nation, lot=lot, at_war=is_at_war))
    turn.events += petitions
    return petitions


def request_champion_decisions(turn: Turn, petitions: Sequence[Petitioned]) -> dict[Petitioned, str | None]:
    return {petition: turn.decide(_build_champion_decision(turn, petition)) for petition in petitions}


def resolve_petitions(turn: Turn, answers: Mapping[Petitioned, str]) -> None:
    state, house_rules = turn.position, turn.position.house
    rolls = turn.need_all(
        {
            petition: turn.die(f"senate/{petition.province}", f"The Senate’s vote on {state.called(petition.nation)}")
            for petition, answer in answers.items()
            if answer == "yes"
        }
    )
    for petition in answers:
        governor, province, nation, roll = petition.governor, petition.province, petition.nation, rolls.get(petition)
        is_granted = roll is not None and roll.value >= house_rules.friend_needs
        turn.emit(
            PetitionSettled(
                key=f"champion/{governor}",
                province=province,
                governor=governor,
                nation=nation,
                roll=roll,
                needs=house_rules.friend_needs,
                granted=is_granted,
            )
        )
        if roll:
            charge_player(turn, governor, Price(house_rules.gold.petition), "petition", "petition", nation)
        if is_granted:
            state.friends[nation] = Friend(state.year, governor, province)
            credit_player(
                turn,
                governor,
                Price(house_rules.gold.friend, house_rules.prestige.friend),
                "petition",
                "friend",
                nation,
            )


def _build_champion_decision(turn: Turn, petition: Petitioned) -> Decision[str]:
    state, governor = turn.position, petition.governor
    price, preference = Price(state.house.gold.petition), turn.orders[governor].champion
    error = state.find_payment_error(governor, price)
    options = {} if error else {"yes": f"Champion {state.called(petition.nation)} for {price}"}
    question = create_choice(
        key=f"champion/{governor}",
        text=f"Whether {state.called(governor)} champions {state.called(petition.nation)} as Friends and Allies",
        options=options | {"no": "Turn the petition away"},
        rule="petition",
        player=governor,
        default="no",
        standing=None if preference is None else "yes" if preference else "no",
        implicit_answer="no" if error else None,
    )

    def parse_answer(answer: object) -> str:
        if (parsed_answer := parse_choice(answer, ["yes", "no"])) == "yes" and error:
            raise IllegalAnswerError(f"{error} The answer here is no.")
        return parsed_answer

    return replace(question, parse_answer=parse_answer)
