"""Formatting of the reports about seals, keys and seeds."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from engine.kernel.text import format_count, join_with_conjunction
from journal import api
from journal.formatting.messages import Hint, Message


def format_new_seal(report: api.SealedTurnInfo | None) -> Iterator[Message]:
    if report:
        yield Message(
            "info", f"Turn {report.turn} is sealed: once {report.file} is published, the players can seal their orders."
        )
        yield Message("info", f"Its secrets are in {report.secrets_in}.", Hint.BACK_UP_KEYS)


def format_opened_seals(report: api.UnsealResult, pending: api.PendingInputs) -> Iterator[Message]:
    names_suffix = f": {pending.format_player_names(report.opened)}" if report.opened else ""
    yield Message("info", f"Opened {format_count(len(report.opened), 'seal')}{names_suffix}.")
    for player, reason in report.void.items():
        yield Message(
            "warning", f"The seal from {pending.format_player_names([player])} {reason}, so they have no orders."
        )
    for player in report.sealed_late:
        name = pending.format_player_names([player])
        yield Message("info", f"The orders of {name} were not sealed, so they are now sealed for that player.")
    if report.unstirred:
        yield Message(
            "warning", "No player made a seal of their own, so the players cannot check that this turn's dice are fair."
        )


def format_reseal_result(report: api.ResealResult | None, pending: api.PendingInputs) -> Iterator[Message]:
    if not report:
        return
    yield Message("info", f"The old key is public, so {report.file} has a new one.")
    if report.exposed:
        names = pending.format_player_names(report.exposed)
        yield Message("warning", f"The orders from {names} have become public. They stand unless they are sent again.")
    if report.seed_is_public:
        yield Message(
            "warning", "The turn's seed is public too, so anyone can work out its dice before sending orders."
        )
    else:
        yield Message("info", "The dice that were rolled are public too. The seed of the rest is still secret.")


def format_published_seeds(turn_numbers: Iterable[int]) -> Iterator[Message]:
    for number in turn_numbers:
        yield Message("info", f"Published the seed of turn {number}: anyone can now check its dice.")


def format_sealed_orders(report: api.SealOrdersResult, orders_file: Path | None) -> Iterator[Message]:
    """Yield messages with the receipt of `report` and any warnings about exposure, but not the orders. `orders_file` is
    the unsealed source file, which a warning may name.
    """
    yield Message("info", f"The orders are legal, and are sealed in {report.file}.")
    yield Message("info", f"Receipt: {report.receipt}")
    yield Message(
        "info", "Send that file by pull request or mail, and keep the receipt: the journal will show the same one."
    )
    if report.decides_early:
        yield Message(
            "warning",
            "Decisions made in advance can be read in the repository from the lock on, even if they are never asked.",
        )
    if report.sheet_is_exposed:
        remedy = "Move it out before you commit."
        yield Message("warning", f"{orders_file} is not sealed, and is inside the campaign's folder. {remedy}")


def format_found_keys(report: api.KeysResult) -> Iterator[Message]:
    yield Message("info", f"This campaign's secrets are kept in {report.folder}.")
    for number in report.turns:
        yield Message("info", f"Those of turn {number} are there, and match its seal.yaml.")
    if report.recovery_key:
        yield Message("warning", api.format_recovery_key(report.recovery_key))
    elif not report.turns:
        yield Message("info", "No turn needs one now.")


def format_backup_result(report: api.BackupResult, backup_directory: Path) -> Iterator[Message]:
    advice = (
        "It has the recovery key, which serves for the whole campaign."
        if report.has_recovery_key
        else "Each turn has new secrets, so do this every turn."
    )
    yield Message("info", f"Copied {format_count(report.files, 'file')} to {backup_directory}. {advice}")


def format_restored_keys(report: api.KeysResult) -> Iterator[Message]:
    yield Message("info", f"Restored the secrets of {format_count(len(report.turns), 'turn')}.")


def format_rekey_result(report: api.RekeyResult) -> Iterator[Message]:
    if report.outcome == "seed-lost":
        consequence = "Its orders are still proved, but its dice never can be, and the journal says so."
        text = f"Recorded that the seed of turn {report.turn} is lost. {consequence}"
        yield Message("warning", text, Hint.ROLL_UNSEALED_DICE)
        return
    repeat_suffix = " already, for that reason" if report.outcome == "already-done" else ""
    players = join_with_conjunction(report.seal_again)
    reseal_suffix = f" These players must seal again: {players}." if players else ""
    yield Message("info", f"Turn {report.turn} has a new key{repeat_suffix}. Publish {report.file}.{reseal_suffix}")
