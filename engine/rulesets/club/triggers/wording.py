"""Triggers and tables as English sentences, for the rules page.

A phrase is a format string. `{w.army}` is a term from the club's vocabulary, and `{value}` is the value of the effect's
field. A moment or an action that has no phrase here is formatted from its name.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from engine.kernel.text import capitalize_first_letter, format_title, join_with_conjunction, slugify
from engine.rulesets.club.amount_notation import Count, format_amount, parse_amount
from engine.rulesets.club.counters import resolve_default_counter
from engine.rulesets.club.counts import COUNTS
from engine.rulesets.club.rosters.units import get_mark_name
from engine.rulesets.club.settings.triggers import Condition, Effect, Trigger
from engine.rulesets.club.state import State
from engine.rulesets.club.triggers.moments import CALENDAR_MOMENTS, get_event_classes, list_number_names

_MOMENT_PHRASES = {
    "turn-start": "at the start of each {w.turn}",
    "turn-end": "at the end of each {w.turn}",
    "year-start": "at the start of each year",
    "year-end": "at the end of each year",
    "campaign-end": "at the end of the campaign",
    "battle-fought": "fights {w.battle.with_article}",
    "battle-won": "wins {w.battle.with_article}",
    "contingent-promised": "promises a contingent",
    "supported": "gives support",
    "yielded": "gives way without a fight",
    "income-paid": "is paid income",
    "befell": "has an event",
    "gave": "makes a gift",
    "changed-sides": "changes sides",
    "battle-lost": "loses {w.battle.with_article}",
    "battle-drawn": "draws {w.battle.with_article}",
    "feat": "reports a feat",
    "gained": "gains something",
    "spent": "spends or loses something",
    "place-taken": "takes {w.place.with_article}",
    "place-lost": "loses {w.place.with_article}",
    "invaded": "is invaded",
    "attacked": "attacks",
    "challenged": "makes a challenge",
    "held-out": "fails to take {w.place.with_article}",
    "siege-rolled": "rolls for {w.siege.with_article}",
    "siege-lifted": "lifts {w.siege.with_article}",
    "marched": "moves {w.army.with_article}",
    "retreated": "retreats",
    "turned-back": "is turned back",
    "storm-struck": "is caught in {w.storm.with_article}",
    "troops-lost": "loses {w.strength.plural}",
    "troops-gained": "gains {w.strength.plural}",
    "army-destroyed": "loses {w.army.with_article}",
    "army-raised": "raises {w.army.with_article}",
    "starved": "is out of supply",
    "bought": "buys something",
    "fortified": "builds {w.fort.with_article}",
    "razed": "razes {w.place.with_article}",
    "treated": "deals with another player",
    "subjected": "becomes {w.vassal.with_article}",
    "freed": "stops being {w.vassal.with_article}",
    "knocked-out": "is put out of the campaign",
    "sat-out": "sits out",
    "joined": "joins the campaign",
    "titled": "gains a title",
    "unit-fought": "has a unit in {w.battle.with_article}",
    "unit-enlisted": "enlists a unit",
    "unit-dismissed": "dismisses a unit",
    "unit-trained": "has a unit gain experience",
    **{f"unit-{verb}": f"has a unit {verb}" for verb in ("promoted", "wounded", "healed", "honoured", "killed")},
    "army-split": "splits {w.army.with_article}",
    "armies-merged": "merges two {w.army.plural}",
    "army-rested": "rests {w.army.with_article}",
    "trigger-fired": "sets off a house rule",
    "before-battle": "is about to fight {w.battle.with_article}",
    "before-capture": "is about to take {w.place.with_article}",
    "before-fortifying": "is about to build {w.fort.with_article}",
    "before-moving": "is about to move {w.army.with_article}",
    "before-attack": "is about to attack",
    "before-razing": "is about to raze {w.place.with_article}",
}
_ROLE_PHRASES = {
    "player": "the player",
    "opponent": "the opponent",
    "enemy": "the opponent",
    "holder": "the holder",
    "overlord": "their {w.overlord}",
    "vassals": "each of their {w.vassal.plural}",
    "realm": "each player in their realm",
    "team": "each player in their team",
    "team-mates": "each team-mate",
    "allies": "each ally",
    "others": "each other player",
    "everyone": "every player",
    "leader": "the leader",
    "last": "whoever is last",
    "none": "nobody",
    "neutrals": "{w.neutrals}",
}
_OWNER_PHRASES = {
    "player": "their",
    "army": "the {w.army}’s",
    "unit": "the unit’s",
    "team": "their team’s",
    "realm": "their realm’s",
    "vassals": "their {w.vassal.plural}’",
    "team-mates": "their team-mates’",
    "allies": "their allies’",
    "others": "the other players’",
    "everyone": "all players’",
    "anyone": "all players’",
}
_ARMY_PHRASES = {
    None: "{owner} {w.army}",
    "all": "each of {owner} {w.army.plural}",
    "strongest": "{owner} strongest {w.army}",
    "weakest": "{owner} weakest {w.army}",
    "random": "one of {owner} {w.army.plural}, drawn by lot,",
    "here": "each of {owner} {w.army.plural} there",
}
_UNIT_PHRASES = {
    None: "each unit concerned",
    "all": "each of {owner} units",
    "random": "one of {owner} units, drawn by lot,",
    "characters": "each of {owner} characters",
    "best": "{owner} most experienced unit",
}
_PLACE_PHRASES = {
    "here": "the {w.place}",
    "capital": "{owner} {w.capital}",
    "all": "each of {owner} {w.place.plural}",
    "random": "one of {owner} {w.place.plural}, drawn by lot,",
    "unclaimed": "{w.place.with_article} that is nobody’s, drawn by lot,",
}
_ACTION_PHRASES = {
    "note": "the chronicle says “{value}”",
    "score": "{who} scores {value}",
    "gain": "{who} gains {value}",
    "lose": "{who} loses {value}",
    "take": "{who} takes {value} from the other side",
    "items": "{who} gains {value}",
    "claims": "{who} earns {value}",
    "title": "{who} has the title {value}",
    "lose_title": "{who} loses the title {value}",
    "points": "{who} adds {value} on the table {duration}",
    "perk": "{who} has “{value}” on their sheet {duration}",
    "new_army": "{who} raises {w.army.with_article} at {value}",
    "move_to": "{army} goes to {value}",
    "losses": "{army} loses {value}",
    "reinforce": "{army} regains {value}",
    "troops": "{army} gains {value}",
    "destroy": "{army} is destroyed",
    "army_kind": "{army} counts as {value}",
    "experience": "{unit} gains {value} experience",
    "unit_points": "{unit} is worth {value} more",
    "heal": "{unit} is healed: {value}",
    "wound": "{unit} is wounded: {value}",
    "lose_honour": "{unit} loses the honour {value}",
    "honour": "{unit} wins the honour {value}",
    "dies": "{unit} dies",
    "owner": "{place} passes to {value}",
    "kind": "{place} counts as {value}",
    "forts": "{place} gains {value}",
    "siege_turns": "the {w.siege} of {place} advances by {value}",
    "razed": "{place} lies in ruins",
    "not razed": "{place} is rebuilt",
    "capital": "{place} becomes their {w.capital}",
    "war": "{who} is at war with {value}",
    "peace": "{who} is at peace with {value}",
    "alliance": "{who} is allied with {value}",
    "overlord": "{who} becomes the {w.vassal} of {value}",
    "team": "{who} goes over to {value}",
    "out": "{who} is out of the campaign",
    "not out": "{who} is back in the campaign",
    "wins": "{who} wins the campaign",
    "end": "the campaign ends with this {w.turn}",
    "fails": "the attempt fails",
    "modifier": "the roll is easier by {value}",
    "roll_on": "{who} rolls on the table {value}",
}
_DURATION_PHRASES = {"battle": "for one {w.battle}", "turn": "for one {w.turn}", "campaign": "from then on"}
_ONCE_PHRASES = {
    "a-turn": "once {w.turn.with_article} for each player",
    "a-year": "once a year for each player",
    "each": "once for each player",
    "ever": "once in the campaign",
}


def _format_role(state: State, role: str) -> str:
    return _ROLE_PHRASES[role].format(w=state.words) if role in _ROLE_PHRASES else state.called(role)


def _format_owner(state: State, role: str) -> str:
    return _OWNER_PHRASES[role].format(w=state.words) if role in _OWNER_PHRASES else f"{_format_role(state, role)}’s"


def _format_place_name(state: State, name: str) -> str:
    """Return the display name of the place, region or kind `name`."""
    if region := state.world.chart.regions.get(name):
        return region.name or format_title(name)
    return state.place_name(name) if name in state.world.places else state.get_kind_name(name)


def _format_moment(state: State, name: str) -> str:
    return _MOMENT_PHRASES.get(name, f"is in the chronicle for “{name.replace('-', ' ')}”").format(w=state.words)


def _format_count(state: State, count: Count, when: str) -> str:
    name, owner = count.name, count.owner or "player"
    scope = {None: "", "here": " there", "nearby": " next door"}.get(count.scope)
    scope = f" in {_format_place_name(state, count.scope or '')}" if scope is None else scope
    if name in state.house.counters:
        return f"{_format_owner(state, owner)} {state.get_counter_name(name)}"
    if name in ("turn", "year", "players") or name in list_number_names(when):
        return f"the {state.words.turn if name == 'turn' else 'number of ' * (name == 'players') + name}"
    if name not in COUNTS and name in get_event_classes():
        subjects = {"army": f"the {state.words.army}", "anyone": "anybody", "everyone": "anybody"}
        subject = subjects.get(owner) or _format_role(state, owner)
        phrase = _format_moment(state, name).removesuffix(f" {state.words.army.with_article}" * (name == "marched"))
        return f"the number of times this {state.words.turn} that {subject} {phrase}{scope}"
    words = {"places": state.words.place.plural, "armies": state.words.army.plural}
    return f"{_format_owner(state, owner)} {words.get(name) or _format_place_name(state, name)}{scope}"


def _get_only_count(amount: int | str) -> Count | None:
    """Return the count that `amount` consists of, or None if it has anything else."""
    first_term, *other_terms = parse_amount(amount).terms
    is_bare = not other_terms and first_term.divisor == 1 and str(first_term.rate) == "1"
    return first_term.counted if is_bare and " at " not in str(amount) else None


def _format_operand(state: State, amount: int | str, when: str) -> str:
    return _format_count(state, count, when) if (count := _get_only_count(amount)) else str(amount)


def _format_condition(state: State, condition: Condition, when: str) -> str:
    if condition.count is None:
        return f"they roll {condition.roll}"
    negation = {"at-least 1": "", "exactly 0": "not "}.get(f"{condition.comparison} {condition.value}")
    if (count := _get_only_count(condition.count)) and negation is not None:
        if count.name in state.campaign.seasons:
            return f"it is {negation}{format_title(count.name)}"
        if count.is_whole:
            places = f"{_format_owner(state, count.owner or 'player')} {state.words.place.plural}"
            return f"{places} {'do not ' * bool(negation)}include all of {_format_place_name(state, count.name)}"
        if count.name not in COUNTS and count.name in get_event_classes():
            occurrence = _format_count(state, count, when).partition(" that ")[2]
            return f"{'at no time' if negation else 'at some time'} this {state.words.turn} {occurrence}"
        if (text := _format_count(state, count, when)).startswith("their ") and count.owner in (None, "player"):
            return f"they have {'no' if negation else 'any'} {text.removeprefix('their ')}"
    subject, value = (_format_operand(state, amount, when) for amount in (condition.count, condition.value))
    verb = (
        "is" if subject.startswith("the number") or not re.search("s( in .*| there| next door)?$", subject) else "are"
    )
    return f"{subject} {verb} {condition.comparison.replace('-', ' ')} {value}"


def _format_value(state: State, action: str, value: Any) -> str:
    words = state.words
    units = {"score": words.score, "points": words.points, "forts": words.fort, "siege_turns": words.turn}
    if unit := {**units, "losses": words.strength, "reinforce": words.strength, "claims": "claim"}.get(action):
        return format_amount(value, unit)
    if isinstance(value, dict):
        names = {key: state.get_counter_name(key) for key in state.house.counters}
        return join_with_conjunction(
            format_amount(amount, words.score)
            if key == "score"
            else format_amount(amount, *[names.get(key) or format_title(key)] * 2)
            for key, amount in resolve_default_counter(state, value).items()
        )
    match action:
        case "war" | "peace" | "alliance" | "overlord" | "owner" | "team":
            return _format_role(state, value)
        case "new_army" | "move_to":
            return _PLACE_PHRASES.get(value, "").format(w=words, owner="their") or state.place_name(value)
        case "heal" | "wound" | "honour" | "lose_honour":
            return get_mark_name(state, value)
        case "kind":
            return state.get_kind_name(value)
        case "roll_on":
            return state.house.get_table_name(value)
    return str(value)


def _iter_effect_clauses(state: State, effect: Effect) -> Iterable[str]:
    words, owner = state.words, _format_owner(state, effect.who)
    subjects = {
        "who": _format_role(state, effect.who),
        "army": _ARMY_PHRASES.get(effect.army, "").format(w=words, owner=owner) or format_title(effect.army or ""),
        "place": _PLACE_PHRASES.get(effect.place, "").format(w=words, owner=owner) or state.place_name(effect.place),
        "unit": _UNIT_PHRASES.get(effect.unit, "").format(owner=owner) or f"{owner} {format_title(effect.unit or '')}",
        "duration": _DURATION_PHRASES[effect.lasts].format(w=words),
    }
    for action in effect.actions:
        value = getattr(effect, action)
        phrase = _ACTION_PHRASES.get("not " * (value is False) + action, f"{action.replace('_', ' ')}: {{value}}")
        value = value.rstrip(".") if action in ("note", "perk") else value
        repetitions = f" ({format_amount(effect.times, 'time')})" * (effect.times != 1)
        yield phrase.format(w=words, value=_format_value(state, action, value), **subjects) + repetitions


def format_effects(state: State, effects: Sequence[Effect]) -> str:
    """Return `effects` as the clauses of one sentence, without a full stop, or "nothing happens" if they have no
    actions.
    """
    clauses = [clause for effect in effects for clause in _iter_effect_clauses(state, effect)]
    return ", and ".join(filter(None, (", ".join(clauses[:-1]), *clauses[-1:]))) or "nothing happens"


def _format_tag(state: State, tag: str) -> str:
    results, shop = state.house.results, state.house.shop
    entry = results.grades.get(tag) or results.feats.get(tag) or shop.get(tag) or state.house.counters.get(tag)
    trigger_names = {slugify(trigger.name): trigger.name for trigger in state.house.triggers if trigger.name}
    if tag in ("attacker", "defender"):
        return f"as the {tag}"
    return (entry and entry.name) or trigger_names.get(tag) or tag.replace("-", " ")


def _format_when_clause(state: State, trigger: Trigger) -> str:
    """Return the clause for the `when`, `which`, `each`, `for`, `against` and `at` of `trigger`."""
    words, phrase = state.words, _format_moment(state, trigger.when)
    sides = join_with_conjunction(
        (
            f"a player of {state.called(side)}" if side in state.campaign.teams else state.called(side)
            for side in trigger.sides
        ),
        "or",
    )
    if trigger.when not in CALENDAR_MOMENTS:
        clause = f"when {sides or 'a player'} {phrase}"
    elif trigger.each in ("army", "unit", "place", "team"):
        clause = f"{phrase}, for each {getattr(words, trigger.each, trigger.each)}" + f" of {sides}" * bool(sides)
    else:
        clause = phrase + f", for {sides or 'each player'}" * (trigger.each == "player")
    for template, names in (
        (" ({})", [_format_tag(state, tag) for tag in trigger.which]),
        (" against {}", [_format_role(state, side) for side in trigger.against]),
        (" at {}", ["any " * (name in state.house.kinds) + _format_place_name(state, name) for name in trigger.at]),
    ):
        clause += template.format(join_with_conjunction(names, "or")) if names else ""
    return clause


def format_trigger(state: State, trigger: Trigger) -> str:
    """Return `trigger` as a sentence, followed by one each for `otherwise` and `once` if they are set."""
    conditions, alternatives = (
        [_format_condition(state, condition, trigger.when) for condition in entries]
        for entries in (trigger.conditions, trigger.if_any)
    )
    conditions += ["either " * (len(alternatives) > 1) + " or ".join(alternatives)] * bool(alternatives)
    condition_text = f", if {' and '.join(conditions)}" * bool(conditions)
    sentences = [f"{_format_when_clause(state, trigger)}{condition_text}: {format_effects(state, trigger.then)}"]
    if trigger.otherwise:
        sentences.append(f"otherwise {format_effects(state, trigger.otherwise)}")
    if trigger.once:
        sentences.append(f"this happens only {_ONCE_PHRASES[trigger.once].format(w=state.words)}")
    return " ".join(f"{capitalize_first_letter(sentence)}." for sentence in sentences)
