"""The position: the toolkit's map position, extended with teams, counters, treaties, forts and ruins."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.kernel import turn
from engine.kernel.position import store_as
from engine.kernel.revisions import Revision
from engine.kernel.text import capitalize_first_letter, slugify
from engine.rulesets.club.file_models import Campaign, Orders, TroopType
from engine.rulesets.club.hidden.courier_models import Courier, ReceivedDispatch
from engine.rulesets.club.hidden.force_models import Detachment, StandingRoute
from engine.rulesets.club.hidden.models import Knowledge
from engine.rulesets.club.house_rules import ClubHouseRules, Words
from engine.rulesets.club.map_model import ANY_KIND, CAPITAL_KIND, ClubWorld, Region, Traits
from engine.rulesets.club.rosters.models import Unit
from engine.rulesets.club.settings.economy import CounterRules
from engine.rulesets.club.settings.rosters import ArmyKind
from engine.toolkit.calendar import Calendar
from engine.toolkit.position import MapPosition

NEUTRALS = "neutrals"
"""The side id of the neutrals in a battle report."""
TABLE = "table"
"""The id of the only place in a campaign with no map."""


@dataclass(frozen=True)
class Contingent:
    player: str = field(metadata=store_as("player"))
    to: str = field(metadata=store_as("to"))
    strength: int = field(metadata=store_as("strength"))
    army: str | None = field(default=None, metadata=store_as("army"))
    battle: tuple[str, str] | None = field(default=None, metadata=store_as("battle"))
    """The place and the enemy side, while the contingent is in a battle."""


class Claim(NamedTuple):
    """The unspent claims that one player earned from one source."""

    player: str
    claims: int
    against: str | None = None
    """The opponent in the battle that earned the claims."""
    needs: str | None = None
    """The capture roll that the grade of the victory sets."""


@dataclass(kw_only=True)
class State(MapPosition):
    campaign: Campaign = field(metadata=store_as("campaign"))
    house: ClubHouseRules = field(metadata=store_as("house"))
    world: ClubWorld = field(metadata=store_as("world"))
    counters: dict[str, dict[str, int]] = field(default_factory=dict, metadata=store_as("counters"))
    """The balances, by counter and then by player."""
    record: dict[str, dict[str, int]] = field(default_factory=dict, metadata=store_as("record"))
    """The number of battles, by result (`won`, `drawn` or `lost`) and then by player."""
    team_points: dict[str, int] = field(default_factory=dict, metadata=store_as("team_points"))
    """The points that each team's land has scored."""
    changed_sides: dict[str, str] = field(default_factory=dict, metadata=store_as("changed_sides"))
    """The current team of each player whom a ruling or trigger has moved to another team."""
    out: set[str] = field(default_factory=set, metadata=store_as("out"))
    overlords: dict[str, str] = field(default_factory=dict, metadata=store_as("overlords"))
    """The overlord of each vassal."""
    wars: set[str] = field(default_factory=set, metadata=store_as("wars"))
    alliances: set[str] = field(default_factory=set, metadata=store_as("alliances"))
    offers: dict[str, int] = field(default_factory=dict, metadata=store_as("offers"))
    """The turn in which each open offer was made, keyed by `kind/from/to`."""
    kinds: dict[str, str] = field(default_factory=dict, metadata=store_as("kinds"))
    """The current kind of each place whose kind has changed."""
    forts: dict[str, int] = field(default_factory=dict, metadata=store_as("forts"))
    razed: dict[str, int] = field(default_factory=dict, metadata=store_as("razed"))
    """The turn in which each ruined place was razed."""
    boons: dict[str, dict[str, int]] = field(default_factory=dict, metadata=store_as("boons"))
    bought_armies: dict[str, int] = field(default_factory=dict, metadata=store_as("bought_armies"))
    last_opponents: dict[str, str] = field(default_factory=dict, metadata=store_as("last_opponents"))
    byes: dict[str, int] = field(default_factory=dict, metadata=store_as("byes"))
    meeting_counts: dict[str, int] = field(default_factory=dict, metadata=store_as("meeting_counts"))
    """The number of times that two players have been paired, keyed by `first/second`."""
    order: tuple[str, ...] = field(default=(), metadata=store_as("order"))
    """The order of play, if it is drawn once for the whole year."""
    ended: tuple[str, ...] | None = field(default=None, metadata=store_as("ended"))
    """The winners, possibly none, that a ruling or trigger named on ending the campaign. It is None until then."""
    titles: dict[str, str] = field(default_factory=dict, metadata=store_as("titles"))
    """The holder of each title, by the title's slug."""
    fired_triggers: dict[str, int] = field(default_factory=dict, metadata=store_as("fired_triggers"))
    """The turn or year in which each trigger with `once` last fired, keyed by `trigger/player`."""
    units: dict[str, Unit] = field(default_factory=dict, metadata=store_as("units"))
    """Every named unit that any player has had, by id."""
    army_kinds: dict[str, str] = field(default_factory=dict, metadata=store_as("army_kinds"))
    merged_armies: set[str] = field(default_factory=set, metadata=store_as("merged_armies"))
    """The ids of the armies that have merged into others. They are never raised again, but a split reuses them."""
    routes: dict[str, StandingRoute] = field(default_factory=dict, metadata=store_as("routes"))
    """The standing route of each marching army in a double-blind campaign."""
    stances: dict[str, str] = field(default_factory=dict, metadata=store_as("stances"))
    """The stance on contact that each army was last ordered to take."""
    detachments: dict[str, Detachment] = field(default_factory=dict, metadata=store_as("detachments"))
    """The armies that are, or were, detachments or scouts."""
    knowledge: dict[str, Knowledge] = field(default_factory=dict, metadata=store_as("knowledge"))
    """What each player of a double-blind campaign has seen or been told."""
    couriers: list[Courier] = field(default_factory=list, metadata=store_as("couriers"))
    """The couriers on the road, oldest first. No player knows of them."""
    letters: dict[str, list[ReceivedDispatch]] = field(default_factory=dict, metadata=store_as("letters"))
    """The letters that each player has received or captured, oldest first."""

    # These fields are used only while a turn is being resolved.
    under_way: bool = field(default=False, metadata=store_as("under_way"))
    """Whether the orders have been revealed and declarations of war applied."""
    trigger_cursor: int = field(default=0, metadata=store_as("trigger_cursor"))
    """The index of the first event for which triggers have not yet been fired."""
    firing_count: int = field(default=0, metadata=store_as("firing_count"))
    busy: set[str] = field(default_factory=set, metadata=store_as("busy"))
    """The ids of the armies that have already received an order this turn."""
    supports: dict[str, str] = field(default_factory=dict, metadata=store_as("supports"))
    sallying: set[str] = field(default_factory=set, metadata=store_as("sallying"))
    retreated: set[str] = field(default_factory=set, metadata=store_as("retreated"))
    """The ids of the armies that have retreated during the current batch of moves, and so can take no place."""
    spared: set[tuple[str, str]] = field(default_factory=set, metadata=store_as("spared"))
    """The pairs of players who can take no place from each other this turn, because a downfall has allied them."""
    contingents: dict[str, Contingent] = field(default_factory=dict, metadata=store_as("contingents"))
    leave: set[str] = field(default_factory=set, metadata=store_as("leave"))
    claims: list[Claim] = field(default_factory=list, metadata=store_as("claims"))
    won: dict[str, str] = field(default_factory=dict, metadata=store_as("won"))
    """The winner of each battle that the umpire called this turn, by place."""

    # The calendar.

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.campaign.seasons)

    @property
    def turn_number(self) -> int:
        return self.calendar.get_turn_number(self)

    @property
    def year_name(self) -> str:
        numbered = not self.campaign.seasons and not self.campaign.first_year
        return f"{capitalize_first_letter(self.words.turn)} {self.year}" if numbered else super().year_name

    def is_due(self, frequency: str) -> bool:
        """Return whether a step with `frequency`, `each-turn` or `each-year`, runs at the end of this turn."""
        return frequency == "each-turn" or self.calendar.ends_year(self)

    # The players.

    @property
    def words(self) -> Words:
        return self.house.words

    @property
    def survivors(self) -> list[str]:
        return [player for player in self.prestige if player not in self.out]

    def get_faction(self, side: str) -> str:
        """Return the team of `side`, or `side` itself if it has no team."""
        player_entry = self.campaign.players.get(side)
        return self.changed_sides.get(side, player_entry.team) if player_entry and player_entry.team else side

    def list_members(self, faction: str) -> list[str]:
        """Return the players in `faction`, which is a team or a player with no team."""
        return [player for player in self.prestige if self.get_faction(player) == faction]

    def get_owner(self, player: str) -> str:
        return self.get_faction(player) if self.campaign.team_land else player

    def list_vassals(self, player: str) -> list[str]:
        return [vassal for vassal in self.prestige if self.overlords.get(vassal) == player]

    def get_title_holder(self, title: str) -> str | None:
        return self.titles.get(slugify(title))

    def build_pair_key(self, first_side: str, second_side: str) -> str:
        """Return the key under which a war or alliance between `first_side` and `second_side` is stored. A team's key
        covers all its members.
        """
        return "/".join(sorted((self.get_faction(first_side), self.get_faction(second_side))))

    def is_allied(self, first_side: str, second_side: str) -> bool:
        if self.get_faction(first_side) == self.get_faction(second_side) or self.overlords.get(
            first_side, first_side
        ) == self.overlords.get(second_side, second_side):
            return True
        return bool(self.alliances) and self.build_pair_key(first_side, second_side) in self.alliances

    def is_hostile(self, first_side: str, second_side: str) -> bool:
        is_at_war = (
            not self.house.war
            or NEUTRALS in (first_side, second_side)
            or self.build_pair_key(first_side, second_side) in self.wars
        )
        return is_at_war and not self.is_allied(first_side, second_side)

    # Counters and scores.

    def get_counter_name(self, counter: str) -> str:
        return self.house.counters[counter].name or counter.replace("-", " ")

    def get_balance(self, player: str, counter: str) -> int:
        return self.counters.get(counter, {}).get(player, (self.house.counters.get(counter) or CounterRules()).start)

    def compute_land_score(self, player: str) -> int:
        """Return the current score of the places and regions that `player` owns, or their team if teams hold the land,
        plus tribute from vassals.
        """
        rules = self.house.downfall
        tribute = (
            rules.overlord_scores * sum(map(self.count_productive_places, self.list_vassals(player))) if rules else 0
        )
        region_score = sum(region.score for region in self.get_held_regions(player).values())
        return sum(map(self.worth, self.list_owned_places(player))) + region_score + tribute

    def list_score_components(self, player: str) -> list[tuple[str, int]]:
        """Return the label and amount of each non-zero part of the score of `player` outside their own ledger: the
        faction's land, the team-mates' points, and each scoring counter.
        """
        members = self.list_members(self.get_faction(player))
        owners = {self.get_owner(member): member for member in members}
        land_score = sum(self.compute_land_score(member) for member in owners.values()) * (
            self.house.victory.land == "at-end"
        )
        parts = [
            (
                capitalize_first_letter(self.words.place.plural),
                land_score + self.team_points.get(self.get_faction(player), 0),
            ),
            ("Team-mates", sum(self.prestige[member] for member in members if member != player)),
        ]
        for counter, rules in self.house.counters.items():
            if divisor := rules.score_every:
                parts.append(
                    (
                        capitalize_first_letter(self.get_counter_name(counter)),
                        sum(self.get_balance(member, counter) // divisor for member in members),
                    )
                )
        return [part for part in parts if part[1]]

    def compute_score(self, player: str) -> int:
        return self.prestige[player] + sum(amount for _, amount in self.list_score_components(player))

    def compute_personal_score(self, player: str) -> int:
        """Return the part of their team's score that `player` contributes. It excludes the team's own land."""
        has_scoring_land = self.house.victory.land == "at-end" and self.get_owner(player) == player
        counter_score = sum(
            self.get_balance(player, counter) // rules.score_every
            for counter, rules in self.house.counters.items()
            if rules.score_every
        )
        return self.prestige[player] + self.compute_land_score(player) * has_scoring_land + counter_score

    def count_battles(self, player: str, result_kind: str) -> int:
        """Return the number of battles of `player` with `result_kind`: `won`, `drawn` or `lost`."""
        return self.record.get(result_kind, {}).get(player, 0)

    # The places.

    @property
    def has_map(self) -> bool:
        return [*self.world.places] != [TABLE]

    def is_capital(self, place: str) -> bool:
        """Return whether `place` is a capital that its own ruler still holds."""
        return place in self.capitals.values() and any(
            capital == place and self.owns(player, place) for player, capital in self.capitals.items()
        )

    def is_productive(self, place: str) -> bool:
        """Return whether `place` counts towards armies, tribute, regions and battle size. From `Revision.RELEASE_2`
        onwards, a razed place does not.
        """
        return place not in self.razed or self.rules_revision < Revision.RELEASE_2

    def count_productive_places(self, player: str) -> int:
        return sum(map(self.is_productive, self.list_owned_places(player)))

    def get_base_places(self, player: str) -> set[str]:
        """Return the places from which the range of the attacks, challenges and claims of `player` is measured.

        They are the places of their faction and, from `Revision.RELEASE_2`, of their overlord, vassals and fellow
        vassals.
        """
        factions, overlord = {self.get_faction(player)}, self.overlords.get(player, player)
        if self.rules_revision >= Revision.RELEASE_2:
            factions.update(map(self.get_faction, (overlord, *self.list_vassals(overlord))))
        return {place for place, holder in self.holders.items() if self.get_faction(holder) in factions}

    def is_target(self, player: str, place: str) -> bool:
        if (player, self.holders.get(place)) in self.spared:
            return False
        if (capital_rule := self.house.capture.capital) != "any-time" and self.is_capital(place):
            return (
                capital_rule == "last"
                and len(self.list_owned_places(self.holders[place])) == 1
                and super().is_target(player, place)
            )
        return super().is_target(player, place)

    def get_place_kinds(self, place: str) -> tuple[str, ...]:
        """Return the kinds of `place`. A change of kind replaces only the first, so that a hex retains its terrain."""
        map_kinds = self.world.kinds[place]
        return (self.kinds[place], *map_kinds[1:]) if place in self.kinds else map_kinds

    def get_kind_name(self, kind: str) -> str:
        return (kind in self.house.kinds and self.house.kinds[kind].name) or kind.replace("-", " ")

    def get_trait(self, place: str, name: str) -> Any:
        """Return the trait `name` of `place`, or None if it is not set.

        The order of precedence is the place's own entry, `capital`, the place's kinds, and `any`.
        """
        for traits in self._list_traits(place):
            if (value := getattr(traits, name)) is not None:
                return value
        return None

    def list_place_notes(self, place: str) -> list[str]:
        return list({traits.note: None for traits in self._list_traits(place) if traits.note})

    def _list_traits(self, place: str) -> list[Traits]:
        kinds, kind_ids = self.house.kinds, (*self.get_place_kinds(place), ANY_KIND)
        if CAPITAL_KIND in kinds and self.is_capital(place):
            kind_ids = (CAPITAL_KIND, *kind_ids)
        return [self.world.chart.places[place], *[kinds[kind] for kind in kind_ids if kind in kinds]]

    def worth(self, place: str) -> int:
        return 0 if place in self.razed else 1 if (score := self.get_trait(place, "score")) is None else int(score)

    def get_held_regions(self, player: str) -> dict[str, Region]:
        """Return the regions, by id, in which `player` owns every place and every place is productive."""
        regions = self.world.chart.regions.items()
        return {
            region_id: region
            for region_id, region in regions
            if all(self.owns(player, place) and self.is_productive(place) for place in region.places)
        }

    def is_rough(self, start: str, end: str) -> bool:
        link_kind = self.world.link_keys[start, end]
        return link_kind == "rough" or (link_kind == "borders" and bool(self.get_trait(end, "difficult")))

    # The armies.

    @property
    def stacking_limit(self) -> int | None:
        return self.house.armies.per_place if self.house.armies else None

    def list_main_armies(self, player: str) -> list[str]:
        """Return the ids of the armies of `player` that are on the map and are not detachments."""
        return [army_id for army_id in self.armies_of(player) if army_id not in self.detachments]

    def get_army_name(self, army_id: str) -> str:
        return self.detachments[army_id].name if army_id in self.detachments else super().get_army_name(army_id)

    def list_numbered_armies(self, player: str) -> list[str]:
        return [army_id for army_id in super().list_numbered_armies(player) if army_id not in self.detachments]

    def get_army_kind_rules(self, kind: str | None) -> ArmyKind:
        """Return the settings of the kind of army `kind`, merged over those of the kind `any`."""
        kinds = self.house.army_kinds
        return kinds.get(ANY_KIND, _DEFAULT_ARMY_KIND).merge_changes(kinds.get(kind or "", _DEFAULT_ARMY_KIND))

    def get_army_traits(self, army_id: str) -> ArmyKind:
        return self.get_army_kind_rules(self.army_kinds.get(army_id))

    def get_max_strength(self, army_id: str) -> int | None:
        return self.get_army_traits(army_id).largest

    def get_rough_chance(self, army_id: str) -> str | None:
        return self.get_army_traits(army_id).rough_stops_on

    def get_troop_strength(self, troop_type: str) -> int:
        return self._get_troop_type(troop_type).cost if self.campaign.troops else 1

    def is_mounted(self, troop_type: str) -> bool:
        return self._get_troop_type(troop_type).mounted

    def _get_troop_type(self, type_id: str) -> TroopType:
        return self.campaign.troops.get(type_id, _DEFAULT_TROOP_TYPE)


_DEFAULT_TROOP_TYPE = TroopType()
_DEFAULT_ARMY_KIND = ArmyKind()
type Turn = turn.Turn[State, Orders]
