"""Processing of battle reports in messages. A result is entered once the opponent or the umpire confirms it."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engine.kernel.problems import IllegalAnswerError, Problem
from engine.kernel.text import capitalize_first_letter, format_count, join_with_conjunction, quote_value
from engine.kernel.umpire_cover import get_covered_viewer
from journal.inbox import outbox
from journal.inbox.channel import OutgoingMessage
from journal.inbox.slots import get_pending_decisions
from journal.inbox.stories import PendingStory, store_story
from journal.inbox.submission import Submission
from journal.mail.battles.battle_context import BattleContext, BattleResult, iter_battle_contexts
from journal.mail.battles.line_format import format_result_line
from journal.mail.battles.open_games import GameFinder, split_claimed_places
from journal.mail.battles.pending_reports import Claim, ClaimStore, ReportedBattle
from journal.mail.battles.side_matcher import contains_any_name, normalize_text
from journal.mail.battles.splitter import BattleSection, SplitResult, split_by_battle
from journal.mail.incoming.extractor import MAX_BODY_CHARACTERS
from journal.mail.mime.source_line import SourceLine
from journal.mail.outgoing.compose import render_template
from journal.mail.parser.signatures import redact_contact_details
from journal.storage.campaign import Campaign
from journal.storage.deadlines import AnyReplay
from journal.storage.results_file import ResultsEditor

RULE_ID = "battle-report"

_COVERED_RESULT_TEXT = (
    "The result of a battle that is not yours needs an umpire's word. You play, so this mail says no more.\n\n"
    "Its players can still settle it by sending the same result. Or `fasti mail results --uncover` shows it.\n"
)


@dataclass
class BattleProcessingResult:
    lines: list[SourceLine] = field(default_factory=list)
    """The lines that concern a battle. They are not parsed for decisions."""
    actions: list[str] = field(default_factory=list)
    """Descriptions of what was entered or recorded, for the umpire."""
    reply_lines: list[str] = field(default_factory=list)
    """Descriptions of the same actions, for the reply."""
    problems: list[Problem] = field(default_factory=list)
    changed_battles: list[BattleContext] = field(default_factory=list)


class BattleReportProcessor:
    """Processor for the messages of a waiting turn, which must be passed oldest first. A `player` of None is the
    umpire.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.replay, self.claims = campaign, campaign.replay, ClaimStore(campaign)
        self._changed_battles: dict[str, BattleContext] = {}
        self._umpire_results: dict[str, BattleResult] = {}

    def process_message(
        self, message: Submission, player: str | None, lines: Sequence[SourceLine], known_replay: AnyReplay
    ) -> BattleProcessingResult:
        """Record the claims, results and stories in `message` from `player`, or from the umpire if None, and return the
        actions and problems.

        `lines` is the sender's own text, without quotations or signature. It is not parsed if it exceeds
        `MAX_BODY_CHARACTERS`. `known_replay` is the replay as the sender knows it: only its battles are recognised.
        """
        if known_replay.viewer:
            return self._process_lines(message, player, lines, list(iter_battle_contexts(known_replay)))
        if (
            not (open_round := self.claims.open_round)
            or sum(len(line.text) + 1 for line in lines) > MAX_BODY_CHARACTERS
        ):
            return self._process_lines(message, player, lines, self.claims.battle_contexts)
        contexts, known_count = self.claims.battle_contexts, len(self.claims.battle_contexts)
        split_lines = list(split_claimed_places(lines, self.replay.position.names))
        report_lines = [line for line, _ in split_lines]
        try:
            GameFinder(self.replay, open_round, contexts).add_reported_games(player, message.subject, report_lines)
            outcome = self._process_lines(message, player, report_lines, contexts)
        except IllegalAnswerError as error:
            outcome = BattleProcessingResult(list(lines), problems=[lines[0].create_problem(str(error), RULE_ID)])
        contexts[known_count:] = [context for context in contexts[known_count:] if context.key in self._changed_battles]
        places = [place for _, line_places in split_lines for place in line_places]
        if player and places and outcome.changed_battles:
            self.claims.get_claims(outcome.changed_battles[-1]).claimed_places[player] = places
            outcome.lines += [line for line, line_places in split_lines if line_places]
            place_names = self.replay.position.names.join_display_names(places)
            outcome.reply_lines.append(f"You claim {place_names} once the result counts, if it earns you that.")
        return outcome

    def _process_lines(
        self, message: Submission, player: str | None, lines: Sequence[SourceLine], contexts: Sequence[BattleContext]
    ) -> BattleProcessingResult:
        split_result, outcome = self._split_message(message, player, lines, contexts), BattleProcessingResult()
        sections = self._select_relevant_sections(message, player, split_result, contexts)
        outcome.problems += [
            line.create_problem(self._format_battle_prompt(player), RULE_ID)
            for line in split_result.unassigned_lines[:1]
        ]
        for section in sections:
            try:
                self._process_section(message, player, section, outcome)
            except IllegalAnswerError as error:
                outcome.problems.append(section.line.create_problem(str(error), RULE_ID))
            else:
                self._store_story_and_photographs(
                    message, player, section, outcome, with_photographs=section is sections[0]
                )
        if not (outcome.actions or outcome.problems):
            return BattleProcessingResult()
        may_decide = bool(player and get_pending_decisions(self.replay, player))
        stories = " ".join(story for story_section in sections for story in story_section.story)
        outcome.lines = [
            line
            for line in lines
            if not may_decide
            or line.number in split_result.battle_line_numbers
            or (line.text.strip() in stories and line.text.strip())
        ]
        excluded_lines = [
            line
            for line in split_result.private_lines
            if any(battle_line.number == line.number for battle_line in outcome.lines)
        ]
        outcome.reply_lines += [f"Neither entered nor published: {quote_value(line.text)}" for line in excluded_lines]
        return outcome

    def commit_results(self, results: ResultsEditor) -> list[str]:
        """Add the confirmed results and claimed places to `results`, which the caller must save, and return status
        messages for the umpire.

        Also queue confirmation requests for the unconfirmed results, and save the claim store.
        """
        for context in self._changed_battles.values():
            self.claims.cancel_confirmation_requests(context)
            if result := self._umpire_results.get(context.key) or self.claims.get_agreed_result(context):
                results.set_answer(context.battle, self.claims.accept_result(context, result), "mail")
            elif reported_battle := self.claims.get_reported_battle(context):
                self._queue_confirmation_request(context, reported_battle)
        claim_notices = list(self._enter_claimed_places(results))
        self.claims.save_state()
        unconfirmed_battles = [
            battle_status for battle_status in self.claims.list_reported_battles() if battle_status.state != "agreed"
        ]
        return claim_notices + [
            self._format_status(battle_status)
            for battle_status in unconfirmed_battles
            if battle_status.key not in self._umpire_results
        ]

    def _enter_claimed_places(self, results: ResultsEditor) -> Iterator[str]:
        """Pop the claimed places whose result now counts, answer the matching decisions in `results`, and yield a
        notice for each accepted or illegal claim.
        """
        for player, places in self.claims.pop_claimed_places():
            decisions = get_pending_decisions(results.preview_campaign(self.campaign).replay, player)
            new_keys = [key for key in decisions if key.startswith("claim/") and key not in self.replay.waiting]
            name, names = self._get_display_name(player), self.replay.position.names
            for key in new_keys[:1]:
                try:
                    decisions[key].parse_answer(places)
                except IllegalAnswerError as error:
                    yield f"{name} will be asked to claim again. {error}"
                else:
                    results.set_answer(decisions[key], places, "mail")
                    yield f"{name} claims {names.join_display_names(places)}."

    def _split_message(
        self, message: Submission, player: str | None, lines: Sequence[SourceLine], contexts: Sequence[BattleContext]
    ) -> SplitResult:
        claimed_battles = {context.key: context for context in contexts if self._get_other_results(context, player)}
        claimed_battles = {
            key: context for key, context in claimed_battles.items() if not player or context.get_side(player)
        }
        is_parsable = contexts and sum(len(line.text) + 1 for line in lines) <= MAX_BODY_CHARACTERS
        subject = message.subject.replace(self.replay.campaign.title, "")
        return split_by_battle(contexts, claimed_battles, player, subject, lines if is_parsable else ())

    def _select_relevant_sections(
        self, message: Submission, player: str | None, split_result: SplitResult, contexts: Sequence[BattleContext]
    ) -> list[BattleSection]:
        """Return the sections of `split_result` that have a result or a response.

        If there are none, return the section of the only battle of `player` in `contexts` that the photographs in
        `message` can refer to, or else an empty list.
        """
        if sections := [section for section in split_result.sections if section.has_report or section.response]:
            return sections
        player_battles = [context for context in contexts if context.get_side(player)]
        default_battle = split_result.default_battle or (player_battles[0] if len(player_battles) == 1 else None)
        if not (message.photographs and default_battle in player_battles and default_battle):
            return []
        default_sections = [section for section in split_result.sections if section.context is default_battle]
        return default_sections or [BattleSection.create_empty(default_battle, player, SourceLine(message.file, 1, ""))]

    def _get_other_results(self, context: BattleContext, player: str | None) -> dict[str, BattleResult]:
        return {reporter: result for reporter, result in self.claims.get_results(context).items() if reporter != player}

    def _process_section(
        self, message: Submission, player: str | None, section: BattleSection, outcome: BattleProcessingResult
    ) -> None:
        context, name = section.context, self._get_display_name(player)
        if player and not context.get_side(player):
            raise IllegalAnswerError(
                f"{capitalize_first_letter(context.battle.text)} is not yours. One of its players, or the umpire, "
                "reports it."
            )
        if not (section.has_report or section.response):
            return
        result = self._resolve_result(message, player, section)
        line = (
            format_result_line(context, result)
            if result
            else f"{name} says that the result at {context.place_name} is wrong."
        )
        if (entered_result := context.entered_result) is not None:
            if not (result and context.merge_results(entered_result, result)):
                raise IllegalAnswerError(
                    "This result is in already, and only the umpire can change it: "
                    f"{format_result_line(context, entered_result)}"
                    + ' If this was a second game, add the word "rematch".'
                    * bool(self.claims.open_round)
                )
            status_text = "It had already been entered."
        elif player:
            status_text = self._record_claim(
                context, player, Claim(date=message.date, result=result, words=quote_value(section.response_text))
            )
        elif result:
            self._umpire_results[context.key], status_text = result, "It counts."
        if entered_result is None:
            self._changed_battles[context.key] = context
            outcome.changed_battles.append(context)
        outcome.actions.append(f"{line} {status_text}")
        outcome.reply_lines += [line, status_text]

    def _resolve_result(self, message: Submission, player: str | None, section: BattleSection) -> BattleResult | None:
        """Return the result that `section` of `message` reports, or None if `player` objects without giving a different
        result.

        Raise `IllegalAnswerError` if the result is incomplete or illegal, if the umpire objects without giving a
        different one, or if `_get_referenced_result` rejects the confirmation.
        """
        context, parser = section.context, section.parser
        if section.error:
            raise IllegalAnswerError(section.error)
        if section.form_result:
            context.validate_result(section.form_result)
            return section.form_result
        other_result = self._get_referenced_result(message, player, section) if section.response else None
        try:
            result = parser.build_result(other_result)
            context.validate_result(result)
        except IllegalAnswerError as error:
            if player and section.response == "objects":
                return None
            raise IllegalAnswerError(
                f"{_adapt_error_for_mail(str(error))} {self._format_usage_hint(context, player)}"
            ) from None
        if section.response == "objects" and other_result and context.merge_results(other_result, result):
            if not player:
                raise IllegalAnswerError(f"Say what the result was. {self._format_usage_hint(context, player)}")
            return None
        return result

    def _get_referenced_result(self, message: Submission, player: str | None, section: BattleSection) -> BattleResult:
        """Return the result that `section` of `message` confirms or disputes.

        Raise `IllegalAnswerError` if the reference is ambiguous, or if `player` confirms a revised result without
        having seen it. In that case, set the claim's `shown_by` to the identity of `message`.
        """
        context, other_results = section.context, self._get_other_results(section.context, player)
        if len(other_results) > 1 and self.claims.merge_claims(context):
            other_results = dict([next(iter(other_results.items()))])
        if len(other_results) > 1:
            other_results = {
                reporter: reported_result
                for reporter, reported_result in other_results.items()
                if contains_any_name(section.response_text, [reporter, self._get_display_name(reporter)])
            }
        if len(other_results) != 1:
            raise IllegalAnswerError('There are two reports of it. Say whose you mean, as in "I agree with NAME".')
        ((reporter, result),) = other_results.items()
        claim, line = self.claims.get_claims(context).claims[reporter], format_result_line(context, result)
        is_quoted = any(_normalize_alphanumeric(line) in _normalize_alphanumeric(part.text) for part in message.parts)
        if (
            claim.revised
            and section.response == "agrees"
            and not is_quoted
            and claim.shown_by in ("", message.identity)
        ):
            claim.shown_by = message.identity
            raise IllegalAnswerError(
                f"{self._get_display_name(reporter)} has changed the report to this: {line} If it is right, "
                'answer "agreed".'
            )
        return result

    def _record_claim(self, context: BattleContext, player: str, claim: Claim) -> str:
        """Record `claim` by `player` for the battle in `context` unless they have a later one, and return a sentence
        that describes the battle's status.

        A revised claim removes the other players' objections, and the claims of a previously counted result are reset.
        """
        battle_claims = self.claims.get_claims(context)
        if battle_claims.counted:
            battle_claims.claims, battle_claims.counted = {}, False
        if (previous_claim := battle_claims.claims.get(player)) and previous_claim.date > claim.date:
            return "A later mail has taken its place."
        if previous_claim and previous_claim.result == claim.result:
            claim.revised, claim.shown_by = previous_claim.revised, previous_claim.shown_by
        elif previous_claim:
            claim.revised = True
            battle_claims.claims = {
                reporter: other_claim
                for reporter, other_claim in battle_claims.claims.items()
                if other_claim.result or reporter == player
            }
        battle_claims.claims[player] = claim
        if self.claims.get_agreed_result(context):
            return "Both sides agree, so it counts."
        if len(battle_claims.claims) > 1 and not self.claims.merge_claims(context):
            return "The two sides differ, so the umpire will decide."
        opponent = context.get_opponent(*battle_claims.claims)
        return f"It counts when {f'{self._get_display_name(opponent)} or ' if opponent else ''}the umpire agrees."

    def _store_story_and_photographs(
        self,
        message: Submission,
        player: str | None,
        section: BattleSection,
        outcome: BattleProcessingResult,
        *,
        with_photographs: bool,
    ) -> None:
        context, photographs = section.context, message.photographs if with_photographs else ()
        claimed_result = self.claims.get_results(context).get(player or "")
        story = PendingStory(
            turn=len(self.replay.complete_turns) + 1,
            battle_key=context.key,
            author=self._get_display_name(player),
            winner=claimed_result["winner"]["side"] if claimed_result and not context.entered_result else None,
            # An objection is for the umpire, and is not published.
            paragraphs=[redact_contact_details(text) for text in section.story if section.response != "objects"],
        )
        errors = store_story(self.campaign, context.battle, story, photographs)
        saved_items = ["the story"] * bool(story.paragraphs)
        saved_items += [format_count(len(story.photographs), "photograph")] * bool(story.photographs)
        if items_text := join_with_conjunction(saved_items):
            condition = "" if context.entered_result else ", once this result counts"
            outcome.actions.append(f"The journal will show {items_text} with the battle{condition}.")
            outcome.reply_lines.append(outcome.actions[-1])
        outcome.problems += [section.line.create_problem(error) for error in errors]

    def _queue_confirmation_request(self, context: BattleContext, reported_battle: ReportedBattle) -> None:
        """Queue a draft about `reported_battle`, the battle in `context`, to the player or umpire who can confirm it. A
        draft to an umpire who plays, and is not in the battle, omits its details.
        """
        recipient, title = reported_battle.awaited, self.replay.campaign.title
        turn_number, name = len(self.replay.complete_turns) + 1, self._get_display_name(recipient)
        text = render_template("result.txt", name=name, battle=reported_battle, names=context.names)
        summary = "the two sides differ" if reported_battle.state == "disputed" else "is this result right?"
        summary = f"the battle at {context.place_name}: {summary}"
        covered_viewer = get_covered_viewer(self.replay)
        if not recipient and covered_viewer and not context.get_side(covered_viewer):
            summary, text = "a result needs an umpire", _COVERED_RESULT_TEXT
        text_digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
        message = OutgoingMessage(
            player=recipient,
            deduplication_key=self.claims.get_outbox_key_prefix(context) + text_digest,
            subject=f"{title}, turn {turn_number}: {summary}",
            text=text,
            shows_token=bool(self.replay.campaign.schedule),
        )
        outbox.enqueue_message(self.campaign, message, is_draft=True)

    def _format_status(self, reported_battle: ReportedBattle) -> str:
        if reported_battle.state == "disputed":
            return f"{reported_battle.text} is disputed, and is for you to decide."
        awaited_text = (
            f"{self._get_display_name(reported_battle.awaited)}'s word, or yours"
            if reported_battle.awaited
            else "your word"
        )
        return f"{reported_battle.text} waits for {awaited_text}."

    def _format_battle_prompt(self, player: str | None) -> str:
        player_battles = [
            context
            for context in self.claims.battle_contexts
            if context.entered_result is None and (not player or context.get_side(player))
        ]
        if not player_battles and self.claims.open_round:
            return 'Say who played, as in "I beat NAME", or use the form on the journal\'s page "Report a game".'
        if not player_battles:
            return "The turn is waiting for no battle of yours."
        battle_texts = (context.battle.text.replace("The", "the", 1) for context in player_battles)
        return f"Say which battle this is: {join_with_conjunction(battle_texts, 'or')}."

    def _format_usage_hint(self, context: BattleContext, player: str | None) -> str:
        for reporter, result in self._get_other_results(context, player).items():
            return (
                f"{self._get_display_name(reporter)} reports this: {format_result_line(context, result)} If it is "
                'right, answer "agreed".'
            )
        if len(context.players_by_side) > 2:
            return "Use the form on the battle's page."
        losses = " 17-7" * context.uses_points + ", lost 2 and killed 6" * context.requires_losses
        return f'Write it like "I won at {context.place_name}{losses}", or use the form on the battle\'s page.'

    def _get_display_name(self, player: str | None) -> str:
        return self.replay.position.names.get_display_name(player, "player") if player else "The umpire"


def _normalize_alphanumeric(text: str) -> str:
    return "".join(filter(str.isalnum, normalize_text(text)))


def _adapt_error_for_mail(message: str) -> str:
    """Return the rule error `message`, which is worded for results.yaml, reworded for email."""
    return re.sub(r"add `(\w+): true`", r'add the word "\1"', message).replace("`", '"')
