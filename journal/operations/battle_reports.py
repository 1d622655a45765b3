"""Operations that list and accept the battle results that players reported by mail."""

from dataclasses import replace
from pathlib import Path

from engine.kernel.text import join_with_conjunction, slugify
from journal.errors import Trouble
from journal.inbox.reports import Reading
from journal.loader import edit_campaign, open_sound
from journal.mail.battles.pending_reports import ClaimStore, ReportedBattle
from journal.operations.submissions import commit_pipeline, create_pipeline, create_umpire_submission
from journal.storage.campaign import Campaign


def battle_reports(campaign: Campaign | Path) -> list[ReportedBattle]:
    """Return the current turn's battles that a player has reported. `campaign` is a loaded campaign or its directory.

    A result that both sides agree on is entered when the mail is processed. Raise `Refused` if the directory's campaign
    is invalid.
    """
    return ClaimStore(open_sound(campaign) if isinstance(campaign, Path) else campaign).list_reported_battles()


def accept_battle_report(
    campaign_directory: Path, battle: str | None = None, player: str | None = None
) -> ReportedBattle:
    """Enter a battle result that a player reported in `campaign_directory`, and return the battle with only that
    account.

    `battle` is the battle's key or place, and `player` is the id of the reporting player. Both are needed only to
    disambiguate. Raise `Trouble` unless exactly one result matches, and `Refused` if the campaign is invalid.
    """
    with edit_campaign(campaign_directory) as campaign:
        pending_reports = ClaimStore(campaign)
        matches = [
            (battle_context, reported_battle, account)
            for battle_context in pending_reports.battle_contexts
            if battle_context.entered_result is None
            and (reported_battle := pending_reports.get_reported_battle(battle_context))
            if not battle
            or slugify(battle)
            in (battle_context.key, battle_context.battle.sheet.at, slugify(battle_context.place_name))
            for account in reported_battle.accounts[: 1 if reported_battle.state == "agreed" and not player else None]
            if account.result and account.player == slugify(player or account.player)
        ]
        if not matches:
            raise Trouble(f"No {'such ' * bool(battle or player)}result is waiting for your word.")
        if len(matches) > 1:
            choices = join_with_conjunction(
                (f"--battle {battle_context.key} --player {account.player}" for battle_context, _, account in matches),
                "or",
            )
            raise Trouble(f"Say which result you mean: {choices}.")
        ((battle_context, reported_battle, account),) = matches
        assert account.result
        result = pending_reports.accept_result(battle_context, account.result)
        pending_reports.save_state()
        pipeline = create_pipeline(campaign)
        reading = Reading([account.text], answers={battle_context.key: result})
        pipeline.enter_submission(create_umpire_submission(None), reading, "mail")
        commit_pipeline(pipeline)
        return replace(reported_battle, state="agreed", accounts=(account,), awaited=None, entered=True)
