"""Joint battles: allies and vassals fight on one side, and rivals for one place fight in one battle."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.kernel.problems import IllegalAnswerError
from engine.rulesets.club.grades import Report, Side
from engine.rulesets.club.state import NEUTRALS, State
from engine.toolkit.meetings import Meeting, Party, list_field_armies


def add_participants(state: State, meeting: Meeting, bystanders: Iterable[Party] = ()) -> Meeting:
    """Return a copy of `meeting` with the allies, rivals and vassals who join it under the `joint_battles` rules of
    `state`, or `meeting` itself if those are disabled.

    `bystanders` are the other players who are at the place or attack it, in order of precedence.
    """
    if not (rules := state.house.joint_battles):
        return meeting
    parties = [_add_army_owners_as_partners(state, party) for party in meeting.parties]
    for bystander in bystanders:
        if _is_participant(parties, bystander.side):
            continue
        if (index := _find_allied_party_index(state, parties, bystander.side)) is not None:
            parties[index] = parties[index].add_partners([bystander])
        elif rules.rivals == "together" and state.is_hostile(bystander.side, meeting.defender.side):
            parties[0] = parties[0].add_partners([bystander])
        elif rules.rivals == "free-for-all" and all(state.is_hostile(bystander.side, party.side) for party in parties):
            parties.append(bystander)
    for index, party in enumerate(parties) if rules.vassals else ():
        for vassal in state.list_vassals(party.side):
            if not _is_participant(parties, vassal):
                armies = () if state.house.play == "march" else tuple(state.armies_of(vassal))
                parties[index] = parties[index].add_partners([Party(vassal, armies)])
    return replace(meeting, attacker=parties[0], defender=parties[1], others=tuple(parties[2:]))


def add_field_participants(state: State, meeting: Meeting) -> Meeting:
    """Return the result of `add_participants` for `meeting`, with the players who have field armies at its place in
    `state` as bystanders.
    """
    armies_by_player: dict[str, list[str]] = {}
    for army_id in list_field_armies(state, meeting.place):
        armies_by_player.setdefault(state.armies[army_id].player, []).append(army_id)
    return add_participants(state, meeting, [Party(player, tuple(ids)) for player, ids in armies_by_player.items()])


def _add_army_owners_as_partners(state: State, party: Party) -> Party:
    """Return `party` with the other players who own its armies in `state` added as partners."""
    owners = (state.armies[army_id].player for army_id in party.armies)
    return party.add_partners(Party(owner) for owner in owners if owner != party.side)


def _is_participant(parties: Iterable[Party], player: str) -> bool:
    return any(player in party.members for party in parties)


def _find_allied_party_index(state: State, parties: Sequence[Party], player: str) -> int | None:
    """Return the index of the party in `parties` whose leader is allied to `player` in `state`, or None unless there is
    exactly one.
    """
    indexes = [index for index, party in enumerate(parties) if state.is_allied(player, party.side)]
    return indexes[0] if len(indexes) == 1 else None


def get_own_party(state: State, party: Party, member: str) -> Party:
    """Return the part of `party` that `member` commands in `state`. Its leader commands the armies that no partner
    owns.
    """
    commanders = {
        army_id: owner if (owner := state.armies[army_id].player) in party.partners else party.side
        for army_id in party.armies
    }
    return Party(member, tuple(army_id for army_id, commander in commanders.items() if commander == member))


def list_loss_shares(state: State, meeting: Meeting, side: Side) -> list[tuple[Party, str]]:
    """Return each part of the party of `side` in `meeting` with the losses reported for it, the leader's part first.

    `state` gives the armies' owners. The side's own `lost` is shared by its leader and the partners who have no entry.
    """
    party = meeting.get_party(side.side)
    shares = [(get_own_party(state, party, partner.side), partner.lost) for partner in side.partners]
    reported_ids = {army_id for share, _ in shares for army_id in share.armies}
    remaining_ids = tuple(army_id for army_id in party.armies if army_id not in reported_ids)
    return [(Party(side.side, remaining_ids), side.lost), *shares]


def list_member_entries(meeting: Meeting, side: Side) -> list[Side]:
    """Return a report entry for each player on `side` in `meeting`, leader first, omitting the neutrals. A partner's
    entry has the side's `points`.
    """
    entries = {partner.side: dict(partner) for partner in side.partners}
    return [side] * (side.side != NEUTRALS) + [
        Side.model_construct(None, **entries.get(partner, {"side": partner}), points=side.points)
        for partner in meeting.get_party(side.side).partners
    ]


def get_enemy_entry(meeting: Meeting, report: Report, player: str) -> Side:
    """Return the loser's entry in `report` if `player` is on the winner's side of `meeting`, and otherwise the
    winner's.
    """
    return report.loser if meeting.get_party(player).side == report.winner.side else report.winner


def validate_partners(state: State, meeting: Meeting, side: Side) -> None:
    """Raise `IllegalAnswerError` if `side` lists a partner twice, or one who did not fight on that side of `meeting`.
    `state` supplies display names.
    """
    listed_partners, partners = [entry.side for entry in side.partners], meeting.get_party(side.side).partners
    for partner in listed_partners:
        if partner not in partners:
            raise IllegalAnswerError(f"{state.called(partner)} did not fight beside {state.called(side.side)}.")
        if listed_partners.count(partner) > 1:
            raise IllegalAnswerError(f"{state.format_clause(partner, 'is')} under `partners` twice. Keep one entry.")
